package slurm

import (
	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/slurm/pick"
)

// scratch is room that trials use again and again. No decision is kept in it, so a clone gets a new one.
type scratch struct {
	candidates, ready *bitset.BitSet
	queue             []entry

	outlooks map[pick.Kind]*pick.Outlook // of the jobs that run now
	spare    []*pick.Outlook
	leaving  []*pick.Allocation
}

func (c *controller) newScratch() *scratch {
	return &scratch{candidates: c.set(), ready: c.set(), outlooks: map[pick.Kind]*pick.Outlook{}}
}

// forget drops the outlooks, when a job starts, ends or has its limit changed.
func (s *scratch) forget() {
	for _, outlook := range s.outlooks {
		s.spare = append(s.spare, outlook)
	}
	clear(s.outlooks)
	s.leaving = s.leaving[:0]
}

// An outlook is kept for this many kinds of job at most, which bounds their memory.
const maxOutlooks = 64

// outlookFor is the outlook for jobs of the kind that an ask is, or nil if there is none.
func (c *controller) outlookFor(a *ask) *pick.Outlook {
	s := c.scratch
	if !a.hasKind || !c.shortcuts {
		return nil
	}
	if outlook, ok := s.outlooks[a.kind]; ok {
		return outlook
	}
	if len(s.outlooks) == maxOutlooks {
		s.forget()
	}
	for _, j := range c.running[len(s.leaving):] {
		s.leaving = append(s.leaving, &j.allocation)
	}
	outlook := new(pick.Outlook)
	if last := len(s.spare) - 1; last >= 0 {
		outlook, s.spare = s.spare[last], s.spare[:last]
	}
	c.use.Look(outlook, a.shape, s.leaving)
	s.outlooks[a.kind] = outlook
	return outlook
}

// fill sets nodes to those of an allocation.
func fill(nodes *bitset.BitSet, a *pick.Allocation) *bitset.BitSet {
	nodes.ClearAll()
	for i := range a.Shares {
		nodes.Set(uint(a.Shares[i].Node))
	}
	return nodes
}

func (c *controller) nodesOf(a *pick.Allocation) *bitset.BitSet { return fill(c.set(), a) }
