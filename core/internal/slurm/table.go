package slurm

import (
	"maps"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/slurm/value"
)

// table is backfill's plan: the window cut into slots, each with the nodes not yet promised. It
// counts whole nodes, and knows nothing of running jobs or reservations.
type table struct {
	slots    []slot
	size     int // 1, plus 1 for each cut; joining slots does not lower it
	whole    slot
	promises []promise
}

// slot's sets are shared with its neighbours and clones, so they are replaced and never changed.
type slot struct {
	begin, end clock.Time
	free       *bitset.BitSet
	licenses   map[string]int // promised
}

type promise struct {
	job         int
	from, until clock.Time
	nodes       *bitset.BitSet
	licenses    []value.Amount
}

func newTable(whole slot) *table { return &table{slots: []slot{whole}, size: 1, whole: whole} }

func (t *table) clone() *table {
	return &table{slices.Clone(t.slots), t.size, t.whole, slices.Clip(t.promises)}
}

// at is the index of the first slot that ends after a moment.
func (t *table) at(moment clock.Time) int {
	i, _ := slices.BinarySearchFunc(t.slots, moment, func(s slot, moment clock.Time) int {
		if s.end <= moment {
			return -1
		}
		return 1
	})
	return i
}

// cut makes a moment the edge of a slot, and gives the index of the slot that begins there.
func (t *table) cut(moment clock.Time) int {
	i := t.at(moment)
	// Slurm cuts even at the table's very beginning, once, and that counts towards its size.
	if i < len(t.slots) && (i == 0 || t.slots[i].begin < moment) {
		t.slots = slices.Insert(t.slots, i, t.slots[i])
		t.slots[i].end, t.slots[i+1].begin = moment, moment
		t.size++
		i++
	}
	return i
}

func (t *table) add(p promise) {
	t.promises = append(t.promises, p)
	from := max(p.from, t.whole.begin)
	if p.until <= from {
		return
	}
	first := t.cut(from)
	last := t.cut(p.until)
	for i := first; i < last; i++ {
		s := &t.slots[i]
		s.free = s.free.Difference(p.nodes)
		if p.licenses != nil {
			s.licenses = maps.Collect(maps.All(s.licenses))
			for _, license := range p.licenses {
				s.licenses[license.Name] += license.Count
			}
		}
	}
	// Like Slurm, join only the earliest pair of equal neighbours that this touches.
	for i := max(first-1, 0); i < last && i+1 < len(t.slots); i++ {
		if a, b := &t.slots[i], t.slots[i+1]; a.free.Equal(b.free) && maps.Equal(a.licenses, b.licenses) {
			a.end = b.end
			t.slots = slices.Delete(t.slots, i+1, i+2)
			break
		}
	}
}

// without is the table as it would be had those promises not been made.
func (t *table) without(withdrawn func(promise) bool) *table {
	fresh := newTable(t.whole)
	for _, p := range t.promises {
		if !withdrawn(p) {
			fresh.add(p)
		}
	}
	return fresh
}

// unpromised narrows nodes to those free from one moment to another. A promise that begins just as
// the job would end counts against it. It also gives the first edge, if any, at which a node comes free.
func (t *table) unpromised(nodes *bitset.BitSet, from, until clock.Time) (free *bitset.BitSet, later clock.Time) {
	free, later = nodes.Clone(), clock.Never
	for i := t.at(from); i < len(t.slots); i++ {
		s, beyond := &t.slots[i], t.slots[i].begin > until
		if later == clock.Never && i+1 < len(t.slots) && gains(nodes, t.slots[i+1].free, free, s.free) {
			later = s.end
		}
		if beyond {
			break
		}
		free.InPlaceIntersection(s.free)
	}
	return free, later
}

// gains says whether the next slot has a node of those wanted that is not free both so far and now.
func gains(wanted, next, soFar, now *bitset.BitSet) bool {
	w, n, s, c := wanted.Words(), next.Words(), soFar.Words(), now.Words()
	for i := range w {
		if w[i]&n[i]&^(s[i]&c[i]) != 0 {
			return true
		}
	}
	return false
}

// fallback is the end of the second slot that begins after a moment, if yet another follows it.
func (t *table) fallback(after clock.Time) clock.Time {
	if first := t.at(after) + 1; first+2 < len(t.slots) {
		return t.slots[first+1].end
	}
	return clock.Never
}

// firstPromise is the beginning of the first slot in a stretch in which one of the nodes is promised.
func (t *table) firstPromise(nodes *bitset.BitSet, from, until clock.Time) clock.Time {
	for _, s := range t.slots[t.at(from):] {
		if s.begin >= until {
			break
		}
		if !s.free.IsSuperSet(nodes) {
			return s.begin
		}
	}
	return clock.Never
}

// licensedFrom is the end of the last slot in a stretch that lacks the licences, or else from.
func (t *table) licensedFrom(wanted []value.Amount, total func(string) int, from, until clock.Time) clock.Time {
	for _, s := range t.slots[t.at(from):] {
		if s.begin > until {
			break
		}
		if slices.ContainsFunc(wanted, func(l value.Amount) bool { return s.licenses[l.Name]+l.Count > total(l.Name) }) {
			from = s.end
		}
	}
	return from
}
