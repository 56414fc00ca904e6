package scene

import (
	"fmt"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// trial draws the job that is being tried as a ghost, and lights up what keeps it out.
func (d *drawing) trial() {
	switch {
	case d.step == nil:
		return
	case d.step.Kind == sim.Rejected:
		d.ghost(d.world.Jobs[d.step.Job], "here?")
	case d.step.Kind == sim.Passed && len(d.step.Nodes) > 0 && d.step.At < clock.Never:
		d.ghost(d.world.Jobs[d.step.Job], "gets no promise")
	case d.step.Kind == sim.Surveyed:
		for i, b := range bandsOf(d.step.Nodes) {
			d.box(marks, key("survey", i), d.plot.area(b, d.step.At, d.step.Until), d.theme.ghost(d.theme.muted))
		}
	}
	for i, blocker := range d.step.Blockers {
		d.obstacle(i, blocker)
	}
}

// ghost shares its keys with the job's plan and run, so that it slides on and settles into them.
func (d *drawing) ghost(job *sim.Job, remark string) {
	p, step, color := d.plot, d.step, d.colors[job.Index]
	bands := bandsOf(step.Nodes)
	if len(bands) == 0 {
		bands = []band{{0, float64(p.nodes)}}
	}
	var last rect
	for i, b := range bands {
		area := p.area(b, step.At, max(step.Until, step.At+1))
		if area.empty() {
			continue
		}
		last = area.inset(-2, -1)
		d.box(marks, key("job", job.Index, i), last, d.theme.ghost(color))
		d.covered = append(d.covered, last)
		d.targets = append(d.targets, target{last, job.Index})
	}
	if !last.empty() {
		d.tag("trial", job.Index, last.x+8, last.bottom()-3, job.ID+" "+remark, color, d.theme.paper)
	}
}

// obstacle lights the part of a blocker that the trial runs into, or all of it if there is no trial.
func (d *drawing) obstacle(n int, blocker sim.Blocker) {
	from, until := max(blocker.From, d.world.Now), blocker.Until
	if until <= blocker.From {
		until = clock.Never
	}
	if d.step.Kind == sim.Rejected {
		from, until = max(from, d.step.At), min(until, d.step.Until)
	}
	for i, b := range bandsOf(blocker.Nodes) {
		// Ends that only touch are in the way too, and must be seen.
		area := d.plot.area(b, min(from, until), max(until, from+1)).inset(0, d.plot.gap())
		if !area.empty() {
			area.w = max(area.w, 5)
			d.box(marks, key("obstacle", n, i, blocker.Job), area, d.theme.obstacle())
		}
	}
}

// wants says what a job asks for.
func wants(job *sim.Job) string {
	if job.Limit >= clock.Never {
		return count(job.NodeCount, "node") + ", no limit"
	}
	return count(job.NodeCount, "node") + " for " + job.Limit.Words()
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
