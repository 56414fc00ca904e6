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
	busy    *bitset.BitSet // the nodes with a job

	// Plain turns the shortcuts off, so that a test can show that they change nothing.
	Plain   bool
	alike   []*bitset.BitSet
	alikeOf []int
	oneLine bool // all the nodes are on one NodeName line

	// Room that every choice uses again.
	offers    []offer
	stretches []stretch
	scratch   *bitset.BitSet
	future    *Use
}

type load struct {
	cpus, jobs, whole int
	memory            int64
	gres              []int // never written into, since clones share it
}

// NewUse is an idle cluster.
func NewUse(config *conf.Config, r *release.Release) *Use {
	size := len(config.Nodes)
	u := &Use{config: config, release: r, loads: make([]load, size), busy: Set(size), scratch: Set(size)}
	u.alike, u.alikeOf = alikeSets(config.Nodes)
	u.oneLine = !slices.ContainsFunc(config.Nodes, func(n conf.Node) bool { return n.Line != config.Nodes[0].Line })
	return u
}

// Clone is an independent copy.
func (u *Use) Clone() *Use {
	c := u.Share()
	c.loads, c.busy = slices.Clone(u.loads), u.busy.Clone()
	return c
}

// Share is a copy to choose from, on which nothing may be taken or released.
func (u *Use) Share() *Use {
	c := *u
	c.offers, c.stretches, c.future, c.scratch = nil, nil, nil, Set(len(u.loads))
	return &c
}

// Busy is the nodes with a job on them. It must not be changed.
func (u *Use) Busy() *bitset.BitSet { return u.busy }

// Take marks an allocation as in use.
func (u *Use) Take(a *Allocation) { u.add(a, 1) }

// Release undoes Take.
func (u *Use) Release(a *Allocation) { u.add(a, -1) }

func (u *Use) add(a *Allocation, sign int) {
	busy := u.busy.Words()
	for i := range a.Shares {
		share := &a.Shares[i]
		l := &u.loads[share.Node]
		l.cpus += sign * share.CPUs
		l.memory += int64(sign) * share.MemoryMB
		if l.jobs += sign; l.jobs == max(sign, 0) {
			busy[share.Node/64] ^= 1 << (share.Node % 64)
		}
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
	words := nodes.Words()
	for i := range a.Shares {
		if node := uint(a.Shares[i].Node); words[node/64]&(1<<(node%64)) != 0 {
			return true
		}
	}
	return false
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
