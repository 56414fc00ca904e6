package slurm

import (
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
)

// The next cycle erases every plan. So where nobody looks, a plan matters only to the jobs behind it
// that might start now. This file is the shortcut that leaves out the rest of the queue.

// mayHurry says that the cycle runs in one piece, only takes nodes away, and reads no plan but from its table.
func (b *cycle) mayHurry() bool {
	return b.w.Hurried && b.shortcuts && b.config.Preempt.Type == "" && !b.params.OneResvPerJob &&
		b.model.JobCost == 0 && b.model.Continue != scenario.Resume &&
		!slices.ContainsFunc(b.queue, func(e entry) bool { return e.job.hetjob() })
}

// trimQueue drops the entries at the back whose turns would change nothing, and says whether any are left.
func (b *cycle) trimQueue() bool {
	for b.hurried && len(b.queue) > 0 && !b.matters(&b.queue[len(b.queue)-1]) {
		b.queue = b.queue[:len(b.queue)-1]
	}
	return len(b.queue) > 0
}

// matters is false only if the entry can get no more than a plan, whatever is promised or started before it.
func (b *cycle) matters(e *entry) bool {
	j, a := e.job, e.ask
	if j.deadline != clock.Never || len(j.request.Licenses) > 0 || b.enforces(a) || isLimit(j.Reason) || b.leavesWeight(a) {
		return true
	}
	outlook, ready := b.outlookFor(a), b.scratch.ready
	return outlook == nil || outlook.Ready(ready, a.nodes, 0) >= a.fewest &&
		narrow(ready, b.table.during(b.w.Now, b.w.Now+b.planLength(j, a)), a.fewest)
}
