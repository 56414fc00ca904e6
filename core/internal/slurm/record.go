package slurm

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
	"whywait/core/internal/slurm/pick"
)

// This file fills in the record of decisions. Nothing in it decides anything.

func (b *cycle) record(step sim.Step) {
	step.By = sim.Backfill
	b.w.Record(step)
	if b.w.Recording() && step.Kind == sim.Examined {
		b.waiting = append(b.waiting, step.Job)
	}
}

// stillWaiting lists the jobs ahead of j that this cycle has tried and not started.
func (b *cycle) stillWaiting(j *job) []int {
	return slices.DeleteFunc(slices.Compact(slices.Clone(b.waiting)), func(i int) bool {
		return i == j.Index || b.jobs[i].State != sim.Pending || (j.hetjob() && b.jobs[i].Leader == j.Leader)
	})
}

func (b *cycle) passOver(e entry, step sim.Step) outcome {
	if b.w.Recording() {
		step.Kind, step.Job, step.Jobs = sim.Passed, e.job.Index, []int{e.job.Index}
		b.record(step)
	}
	return passed
}

func (b *cycle) recordRefusal(e entry, at attempt) {
	if b.w.Recording() {
		b.record(b.refusalStep(e, at, nil))
	}
}

// reject ends a trial, and sets the time of the next.
func (t *trial) reject(next clock.Time) outcome {
	t.next = next
	if !t.w.Recording() {
		return tryAgain
	}
	step := t.survey(t.entry, t.at, t.length, t.promisesMet())
	step.Cause, step.Next = cause.NoRoom, next
	t.record(step)
	return tryAgain
}

func (t *trial) promisesMet() (promises []sim.Blocker) {
	if !t.w.Blaming(t.job.Index) {
		return nil
	}
	_, until := t.rounded(t.at, t.length)
	for _, p := range t.table.promises {
		if t.jobs[p.job].State == sim.Pending && p.until > t.at && (p.from <= t.at+t.length || p.from < until) {
			promise := t.blocker(sim.ByPlan, p.job, "", p.nodes)
			promise.From, promise.Until = p.from, p.until
			promises = append(promises, promise)
		}
	}
	return promises
}

func (t *trial) recordWall(r *reservation) {
	if t.w.Recording() {
		step := t.wallStep(t.entry, t.at, t.ownLength, r)
		step.Next = r.endAt(t.w.Now)
		t.record(step)
	}
}

func (t *trial) recordLicenseWait() {
	if t.w.Recording() {
		license := t.job.request.Licenses[0]
		t.record(sim.Step{
			Kind: sim.Rejected, Job: t.job.Index, Cause: cause.NoLicenses, At: t.at, Until: t.at + t.length, Next: t.next,
			Name: license.Name, Want: int64(license.Count), Blockers: t.licenseHolders(license.Name),
		})
	}
}

// refusalStep says why a job cannot start now. Others are what else keeps nodes from it.
func (c *controller) refusalStep(e entry, at attempt, others []sim.Blocker) sim.Step {
	j, length := e.job, span(e.ask.limit)
	step := sim.Step{Kind: sim.Passed, Job: j.Index, Jobs: []int{j.Index}, At: clock.Never}
	switch at.cause {
	case cause.Ineligible:
		step.Text = at.reason
	case cause.OverLimit:
		step.Name, step.Text, step.Have, step.Want = at.breach.Name, at.reason, at.breach.Used, at.breach.Want
		step.Blockers = c.limitHolders(at.breach)
	case cause.NoLicenses:
		license, free := c.missingLicense(e, length)
		step.Name, step.Want, step.Have, step.Blockers = license.Name, int64(license.Count), int64(free), c.licenseHolders(license.Name)
	case cause.Maintenance:
		step = c.wallStep(e, c.w.Now, length, at.wall)
	default:
		step = c.survey(e, c.w.Now, length, others)
		step.Jobs = indices(at.victims)
	}
	step.Cause, step.Next = at.cause, clock.Never
	return step
}

func (c *controller) wallStep(e entry, at, length clock.Time, r *reservation) sim.Step {
	step := c.survey(e, at, length, nil)
	step.Cause, step.Name, step.Have = cause.Maintenance, r.name, 0
	step.Blockers = []sim.Blocker{c.reservationBlocker(r, r.nodes.Intersection(c.partitions[e.ask.partition].nodes))}
	return step
}

func (c *controller) blocker(kind sim.BlockerKind, job int, name string, nodes *bitset.BitSet) sim.Blocker {
	return sim.Blocker{Kind: kind, Job: job, Name: name, Nodes: pick.List(nodes), From: c.w.Now, Until: clock.Never}
}

func (c *controller) reservationBlocker(r *reservation, nodes *bitset.BitSet) sim.Blocker {
	b := c.blocker(sim.ByReservation, sim.NoJob, r.name, nodes)
	b.From, b.Until = r.startAt(c.w.Now), r.endAt(c.w.Now)
	return b
}

func (c *controller) jobBlocker(j *job, name string, nodes *bitset.BitSet) sim.Blocker {
	b := c.blocker(sim.ByJob, j.Index, name, nodes)
	b.From, b.Until = j.Start, j.limitEnd()
	return b
}

// survey is a rejected trial, in which each node that is out is put down to the first sort of thing
// that keeps the job off it: its own request, the node's state, running jobs, reservations, the others.
func (c *controller) survey(e entry, at, length clock.Time, others []sim.Blocker) sim.Step {
	step := sim.Step{Kind: sim.Rejected, Job: e.job.Index, At: at, Until: at + length, Want: int64(e.ask.nodeCount)}
	if !c.w.Blaming(e.job.Index) {
		return step
	}
	left, out := c.partitions[e.ask.partition].nodes.Clone(), c.set()
	var ranks [][]int // the nodes that are out, those furthest from being of use first
	strike := func(blockers ...sim.Blocker) {
		for _, b := range blockers {
			var taken []int
			for _, node := range b.Nodes {
				if left.Test(uint(node)) {
					taken = append(taken, node)
					out.Set(uint(node))
				}
			}
			if b.Nodes = taken; taken != nil {
				step.Blockers = append(step.Blockers, b)
			}
		}
		left.InPlaceDifference(out)
		ranks = append(ranks, pick.List(out))
		out.ClearAll()
	}
	strike(c.unsuited(e)...)
	strike(c.blocker(sim.ByNode, sim.NoJob, "down", c.down), c.blocker(sim.ByNode, sim.NoJob, "drained", c.up.Union(c.down).Complement()))
	strike(c.occupants(e.ask, at, left)...)
	var met []sim.Blocker
	for r := range c.reservationsMet(e, at, length) {
		met = append(met, c.reservationBlocker(r, r.nodes))
	}
	strike(met...)
	strike(others...)
	step.Have = int64(left.Count())

	// The job is shown on the nodes that come nearest to holding it.
	ranks = append(ranks, pick.List(left), e.ask.shape.Required)
	step.Nodes = c.lastOf(ranks[1:], e.ask.nodeCount)
	return step
}

// lastOf is so many different nodes, from the last lists first.
func (c *controller) lastOf(lists [][]int, count int) []int {
	taken := c.set()
	for _, nodes := range slices.Backward(lists) {
		for _, node := range nodes {
			if count > 0 && !taken.Test(uint(node)) {
				taken.Set(uint(node))
				count--
			}
		}
	}
	return pick.List(taken)
}

// unsuited is the partition's nodes that the job's own request rules out, by the option that does it.
func (c *controller) unsuited(e entry) []sim.Blocker {
	s := e.ask.shape
	by := map[string]*bitset.BitSet{}
	var options []string
	inside := c.findReservation(e.reservation)
	for _, node := range c.partitions[e.ask.partition].Nodes {
		option := ""
		switch {
		case len(s.Required) >= s.MaxNodes && !slices.Contains(s.Required, node):
			option = "--nodelist"
		case !s.Features.Nodes.Test(uint(node)):
			option = "--constraint"
		case !e.ask.nodes.Test(uint(node)):
			option = cmp.Or(string(c.empty.Lacks(node, s, 1)), "--exclude")
		case inside != nil && inside.confines() && !inside.nodes.Test(uint(node)):
			option = "--reservation"
		default:
			continue
		}
		if by[option] == nil {
			by[option], options = c.set(), append(options, option)
		}
		by[option].Set(uint(node))
	}
	blockers := make([]sim.Blocker, len(options))
	for i, option := range options {
		blockers[i] = c.blocker(sim.ByRequest, sim.NoJob, option, by[option])
	}
	return blockers
}

// occupants is the jobs that leave too little of some nodes at a moment, each with what they use up.
func (c *controller) occupants(a *ask, at clock.Time, nodes *bitset.BitSet) (blockers []sim.Blocker) {
	use, staying := c.use.Clone(), c.running
	for ; at > c.w.Now && len(staying) > 0 && staying[0].limitEnd() <= at; staying = staying[1:] {
		use.Release(&staying[0].allocation)
	}
	// One node more than the least would do for a job that can spread, so a part of its CPUs is enough.
	perNode := (a.shape.CPUs + a.nodeCount - 1) / a.nodeCount
	if _, fits := use.Choose(a.shape, nodes, pick.Bias{}); fits {
		perNode = 1
	}
	for _, j := range staying {
		b := sim.Blocker{Kind: sim.ByJob, Job: j.Index, From: j.Start, Until: j.limitEnd()}
		for _, share := range j.Shares {
			if lack := use.Lacks(share.Node, a.shape, perNode); lack != pick.Nothing && nodes.Test(uint(share.Node)) {
				b.Nodes, b.Name = append(b.Nodes, share.Node), string(lack)
			}
		}
		if b.Nodes != nil {
			blockers = append(blockers, b)
		}
	}
	return blockers
}
