package pick

import (
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/slurm/conf"
)

// Where all the candidates are alike, the choice depends on their places alone, and can be read off
// the set. These shortcuts give what choose would.

// alikeSets parts the nodes into sets of the same hardware and weight.
func alikeSets(nodes []conf.Node) (sets []*bitset.BitSet, of []int) {
	type hardware struct {
		cpus, perCore, perSocket, line int
		memory, weight                 int64
	}
	index := map[hardware]int{}
	for i, n := range nodes {
		key := hardware{n.CPUs, n.CPUsPerCore, n.CoresPerSocket, -1, n.MemoryMB, n.Weight}
		if n.Gres != nil {
			key.line = n.Line
		}
		if _, known := index[key]; !known {
			index[key], sets = len(sets), append(sets, Set(len(nodes)))
		}
		sets[index[key]].Set(uint(i))
		of = append(of, index[key])
	}
	return sets, of
}

// Alike is the sets of nodes that have the same hardware and weight.
func (u *Use) Alike() []*bitset.BitSet { return u.alike }

// chooseAlike is choose for the commonest jobs, if it applies.
func (u *Use) chooseAlike(s *Shape, candidates *bitset.BitSet, bias Bias) (a Allocation, ok, applies bool) {
	first, some := candidates.NextSet(0)
	if u.Plain || !some || s.Required != nil || s.GPUs.Count+s.GPUsPerTask.Count > 0 || bias.Busy != nil || len(bias.Lighter) > 0 ||
		!u.alike[u.alikeOf[first]].IsSuperSet(candidates) {
		return a, false, false
	}
	if u.firstFit(s) {
		for node := range candidates.EachSet() {
			if o, lack := u.offer(int(node), s); lack == Nothing && o.cpus >= s.CPUs {
				n := need{shape: s, cpus: s.CPUs, taken: u.offers[:0]}
				n.take(o)
				return u.allocate(s, n.taken), true, true
			}
		}
		return a, false, true
	}
	if !s.Whole || s.Contiguous || s.WantNodes != s.MinNodes || u.order(s, bias) != nil {
		return a, false, false
	}
	u.idleAmong(candidates)
	if int(u.scratch.Count()) < s.MinNodes {
		return a, false, true
	}
	first, _ = u.scratch.NextSet(0)
	o, lack := u.offer(int(first), s)
	if lack != Nothing || o.cpus*s.MinNodes < s.CPUs || o.cpus != u.size(s, o) && s.CPUs > s.MinNodes*s.CPUsPerNode {
		return a, false, false
	}
	u.offers = u.offers[:0]
	for _, r := range u.bestRuns(s.MinNodes) {
		for o.node = r.first; o.node < r.first+r.length; o.node++ {
			u.offers = append(u.offers, offer{node: o.node, cpus: o.cpus})
		}
	}
	return u.allocate(s, u.offers), true, true
}

// idleAmong leaves the idle candidates in scratch.
func (u *Use) idleAmong(candidates *bitset.BitSet) {
	words, busy := u.scratch.Words(), u.busy.Words()
	for i, word := range candidates.Words() {
		words[i] = word &^ busy[i]
	}
}

type stretch struct{ first, length int }

// bestRuns takes so many of the nodes in scratch by best fit, and gives them in order.
func (u *Use) bestRuns(wanted int) (taken []stretch) {
	runs := u.stretches[:0]
	for i, word := range u.scratch.Words() {
		for word != 0 {
			from := bits.TrailingZeros64(word)
			length := bits.TrailingZeros64(^(word >> from))
			word &^= (1<<length - 1) << from
			if last := len(runs) - 1; last >= 0 && runs[last].first+runs[last].length == 64*i+from {
				runs[last].length += length
			} else {
				runs = append(runs, stretch{64*i + from, length})
			}
		}
	}
	u.stretches = runs
	for wanted > 0 {
		best := &runs[0]
		for i := range runs {
			if r := &runs[i]; (best.length < wanted && r.length > best.length) || (r.length >= wanted && r.length < best.length) {
				best = r
			}
		}
		taken = append(taken, stretch{best.first, min(best.length, wanted)})
		wanted, best.length = wanted-best.length, 0
	}
	slices.SortFunc(taken, func(a, b stretch) int { return a.first - b.first })
	return taken
}
