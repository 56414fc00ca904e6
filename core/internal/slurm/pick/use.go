// Package pick chooses nodes for a job, as select/linear and select/cons_tres do.
package pick

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/cluster"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/release"
	"whywait/core/internal/slurm/value"
)

// Shape is a job's request in one partition, with every default filled in.
type Shape struct {
	MinNodes, WantNodes, MaxNodes int // it takes up to WantNodes if it can, and more only for its CPUs
	CPUs                          int // in all, at least
	CPUsPerTask, CPUsPerNode      int // the latter at least
	TasksPerNode, ThreadsPerCore  int // at most, or 0
	Whole, Contiguous             bool
	LeastLoaded                   bool

	MemoryPerNode, MemoryPerCPU, MemoryPerGPU int64 // in MB; with none of them, all of a node's

	Gres              []value.Amount // on each node
	GPUs, GPUsPerTask value.Amount
	CPUsPerGPU        int

	Required []int
	Features Features
}

// Allocation is what a job is given.
type Allocation struct {
	Shares []cluster.Share // in order of node
	gres   [][]int         // for each share, so many of each of the node's Gres
	whole  bool
}

// Use is how much of each node is taken.
type Use struct {
	config  *conf.Config
	release *release.Release
	loads   []load
	offers  []offer // room that every choice uses again
}

type load struct {
	cpus, jobs, whole int
	memory            int64
	gres              []int // never written into, since clones share it
}

// NewUse is an idle cluster.
func NewUse(config *conf.Config, r *release.Release) *Use {
	return &Use{config: config, release: r, loads: make([]load, len(config.Nodes))}
}

// Clone is an independent copy.
func (u *Use) Clone() *Use {
	return &Use{config: u.config, release: u.release, loads: slices.Clone(u.loads)}
}

// Take marks an allocation as in use.
func (u *Use) Take(a *Allocation) { u.add(a, 1) }

// Release undoes Take.
func (u *Use) Release(a *Allocation) { u.add(a, -1) }

func (u *Use) add(a *Allocation, sign int) {
	for i, share := range a.Shares {
		l := &u.loads[share.Node]
		l.cpus += sign * share.CPUs
		l.memory += int64(sign) * share.MemoryMB
		l.jobs += sign
		if a.whole {
			l.whole += sign
		}
		if a.gres != nil && a.gres[i] != nil {
			gres := make([]int, len(a.gres[i]))
			copy(gres, l.gres)
			for kind, n := range a.gres[i] {
				gres[kind] += sign * n
			}
			l.gres = gres
		}
	}
}

// Idle says whether no job is on the node.
func (u *Use) Idle(node int) bool { return u.loads[node].jobs == 0 }

// Taken says whether the node is closed to a job of that shape, whatever else it needs.
func (u *Use) Taken(node int, s *Shape) bool {
	l := &u.loads[node]
	return l.whole > 0 || (s.Whole && l.jobs > 0)
}

// Touches says whether the allocation has one of the nodes.
func (a *Allocation) Touches(nodes *bitset.BitSet) bool {
	return slices.ContainsFunc(a.Shares, func(share cluster.Share) bool { return nodes.Test(uint(share.Node)) })
}

// Gres lists the generic resources in the allocation.
func (u *Use) Gres(a *Allocation) []value.Amount {
	var amounts []value.Amount
	for i, counts := range a.gres {
		for kind, n := range counts {
			amount := u.config.Nodes[a.Shares[i].Node].Gres[kind]
			amount.Count = n
			amounts = append(amounts, amount)
		}
	}
	return amounts
}

// Set makes a set of nodes, of a cluster of that size.
func Set(size int, nodes ...int) *bitset.BitSet {
	set := bitset.New(uint(size))
	for _, node := range nodes {
		set.Set(uint(node))
	}
	return set
}

// List is the nodes of a set, rising.
func List(set *bitset.BitSet) []int {
	var nodes []int
	for node := range set.EachSet() {
		nodes = append(nodes, int(node))
	}
	return nodes
}
