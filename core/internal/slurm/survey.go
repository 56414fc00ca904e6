package slurm

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/pick"
)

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
