package pick

import (
	"math/bits"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/slurm/value"
)

// Outlook is a shortcut for estimates: the order in which nodes come to offer something to jobs of
// one Kind, as the running jobs leave. It answers without going through the nodes one by one.
type Outlook struct {
	order []int32  // the nodes, as they come to offer something
	upTo  []int32  // how many of them do once so many jobs have left
	sets  []uint64 // the first 0, stride, 2 × stride… nodes of order, as the words of sets
}

const stride = 32

// Kind is all that decides whether a node offers a job anything, if an idle one would.
type Kind struct {
	whole                            bool
	cpus, perTask, threads, perGPU   int
	memory, memoryPerCPU, memoryGPUs int64
	gres                             [2]value.Amount
	gpus, gpusPerTask                value.Amount
}

// KindOf is the shape's kind, unless it has too many generic resources to have one.
func KindOf(s *Shape) (Kind, bool) {
	if s.Whole {
		return Kind{whole: true}, true
	}
	kind := Kind{
		cpus: perNode(s), perTask: s.CPUsPerTask, threads: s.ThreadsPerCore, perGPU: s.CPUsPerGPU, gpus: s.GPUs, gpusPerTask: s.GPUsPerTask,
		memory: s.MemoryPerNode, memoryPerCPU: s.MemoryPerCPU, memoryGPUs: s.MemoryPerGPU,
	}
	return kind, copy(kind.gres[:], s.Gres) == len(s.Gres)
}

// perNode is the fewest CPUs with which a node is of use to a job.
func perNode(s *Shape) int {
	if s.MaxNodes == 1 && s.TasksPerNode == 0 {
		return s.CPUs
	}
	return s.CPUsPerNode
}

// Look fills in an outlook for a shape's kind, with the allocations leaving in that order.
func (u *Use) Look(o *Outlook, s *Shape, leaving []*Allocation) {
	if u.future == nil {
		u.future = u.Clone()
	}
	copy(u.future.loads, u.loads)
	u = u.future
	words := u.scratch.ClearAll().Words()
	o.order, o.upTo, o.sets = o.order[:0], o.upTo[:0], append(o.sets[:0], words...)
	alone := *s
	alone.TasksPerNode, alone.CPUsPerNode = 0, perNode(s)
	consider := func(node int) {
		if words[node/64]&(1<<(node%64)) != 0 || u.Taken(node, s) {
			return
		}
		if !u.Idle(node) {
			if _, lack := u.offer(node, &alone); lack != Nothing {
				return
			}
		}
		words[node/64] |= 1 << (node % 64)
		if o.order = append(o.order, int32(node)); len(o.order)%stride == 0 {
			o.sets = append(o.sets, words...)
		}
	}
	for node := range u.loads {
		consider(node)
	}
	o.upTo = append(o.upTo, int32(len(o.order)))
	for _, a := range leaving {
		u.Release(a)
		for i := range a.Shares {
			consider(a.Shares[i].Node)
		}
		o.upTo = append(o.upTo, int32(len(o.order)))
	}
}

// Ready sets into to the candidates that offer something once so many jobs have left, and counts them.
func (o *Outlook) Ready(into, candidates *bitset.BitSet, left int) (count int) {
	n, words, wanted := int(o.upTo[left]), into.Words(), candidates.Words()
	copy(words, o.sets[n/stride*len(words):])
	for _, node := range o.order[n-n%stride : n] {
		words[node>>6] |= 1 << (node & 63)
	}
	for i := range words {
		words[i] &= wanted[i]
		count += bits.OnesCount64(words[i])
	}
	return count
}

// SameWhenIdle says that, among nodes that offer it something, the job gets what it would on idle ones.
func (u *Use) SameWhenIdle(s *Shape) bool {
	return s.Whole || (u.firstFit(s) && perNode(s) == s.CPUs && s.Gres == nil && s.GPUs.Count+s.GPUsPerTask.Count == 0)
}
