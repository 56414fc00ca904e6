package explain

import (
	"slices"
	"strings"

	"whywait/core/internal/narrate"
	"whywait/core/internal/sim"
)

// Review is what the scheduler makes of its whole queue at one moment.
type Review struct {
	narrate.Namer
	run   *sim.Sim
	w     *sim.World
	whole []sim.Step // a rehearsal in full detail, once that has been needed
	queue []int      // the jobs in line, in their order
	used  []int      // the CPUs of each node
}

// NewReview takes over a run that rests at the moment in question.
func NewReview(run *sim.Sim) *Review {
	r := &Review{Namer: narrate.NamerOf(run.World), run: run, w: run.World, used: make([]int, len(run.World.Nodes))}
	steps := r.attend(sim.NoJob)
	if i := slices.IndexFunc(steps, func(step sim.Step) bool { return step.Kind == sim.CycleBegan }); i >= 0 {
		r.queue = steps[i].Jobs
	}
	for _, job := range r.w.Jobs {
		for _, share := range job.Shares {
			if job.State == sim.Running {
				r.used[share.Node] += share.CPUs
			}
		}
	}
	return r
}

// World is the moment under review. It must not be changed.
func (r *Review) World() *sim.World { return r.w }

func rehearse(run *sim.Sim) (steps []sim.Step) {
	run.Observe(func(step sim.Step) { steps = append(steps, step) })
	run.Scheduler.(sim.Advisor).Rehearse()
	return steps
}

// longQueue is the length from which naming every job's blockers costs more than a rehearsal for each.
const longQueue = 20

// about is a job's steps in a rehearsal. If the job has one turn in backfill, and no other job can
// speak for it, a rehearsal that attends to it alone has them all.
func (r *Review) about(index int) []sim.Step {
	if job := r.w.Jobs[index]; r.whole == nil && len(r.queue) >= longQueue && job.Leader == sim.NoJob && !strings.Contains(job.Partition, ",") {
		own := about(r.attend(index), index)
		if slices.ContainsFunc(own, func(step sim.Step) bool { return step.Kind == sim.Examined && step.By == sim.Backfill }) {
			return own
		}
	}
	return about(r.rehearsal(), index)
}

func (r *Review) rehearsal() []sim.Step {
	if r.whole == nil {
		r.whole = rehearse(r.run.Forecast())
	}
	return r.whole
}

func (r *Review) attend(job int) (steps []sim.Step) {
	run := r.run.Forecast()
	run.Attend(job, func(step sim.Step) { steps = append(steps, step) })
	run.Scheduler.(sim.Advisor).Rehearse()
	return steps
}

// advisor is a copy of the scheduler to put questions to.
func (r *Review) advisor() sim.Advisor {
	run := r.run.Forecast()
	run.Observe(func(sim.Step) {}) // a scheduler names blockers only if someone is listening
	return run.Scheduler.(sim.Advisor)
}

// about is the steps in which a job is the subject, is left waiting, or is never reached.
func about(steps []sim.Step, job int) (own []sim.Step) {
	for _, step := range steps {
		if step.Job == job || ((step.Kind == sim.Passed || step.Kind == sim.CycleEnded) && slices.Contains(step.Jobs, job)) {
			own = append(own, step)
		}
	}
	return own
}

// dossier is the evidence on one job.
type dossier struct {
	*Review
	sim.Diagnosis
	job    *sim.Job
	parts  []part // its own first, and then those of its hetjob's other components
	cutOff bool   // the last real backfill cycle never got to it
}

// part is the steps that are about one job.
type part struct {
	job   *sim.Job
	steps []sim.Step
}

func (r *Review) dossier(job *sim.Job) *dossier {
	d := &dossier{Review: r, job: job}
	if job.State != sim.Pending {
		return d
	}
	advisor := r.advisor()
	for _, component := range r.w.Hetjob(job) {
		if component.State != sim.Pending {
			continue
		}
		diagnosis, steps := advisor.Diagnose(component.Index), r.about(component.Index)
		if steps == nil || (len(steps) == 1 && steps[0].Kind == sim.Passed) {
			steps = append(steps, r.about(diagnosis.Proxy)...)
		}
		p := part{component, slices.Concat(diagnosis.Steps, steps)}
		if component.Index == job.Index {
			d.Diagnosis, d.parts = diagnosis, append([]part{p}, d.parts...)
		} else {
			d.parts = append(d.parts, p)
		}
	}
	return d
}

func (d *dossier) allSteps() (steps []sim.Step) {
	for _, p := range d.parts {
		steps = append(steps, p.steps...)
	}
	return steps
}

// has says whether some steps hold one of those kinds for the job itself.
func (d *dossier) has(steps []sim.Step, kinds ...sim.Kind) bool {
	return slices.ContainsFunc(steps, func(step sim.Step) bool { return step.Job == d.job.Index && slices.Contains(kinds, step.Kind) })
}

// InTheWay is all that keeps a job waiting, as one step for a picture to draw. That is a trial at
// the present if the job finds no room. Its Text is the gravest cause.
func (r *Review) InTheWay(job int) sim.Step {
	d := r.dossier(r.w.Jobs[job])
	findings := d.findings(d.wording(false))
	step := sim.Step{Kind: sim.Passed, Job: job, Blockers: blockersOf(findings), Text: findings[0].text}
	for _, trial := range d.allSteps() {
		if trial.Kind == sim.Rejected && trial.Job == job && trial.At <= r.w.Now {
			step.Kind, step.At, step.Until, step.Nodes = trial.Kind, trial.At, trial.Until, trial.Nodes
		}
	}
	return step
}
