package slurm

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/pick"
)

// estimator finds when a job will run, by imagining running jobs gone in the order of their limits.
type estimator struct {
	*controller
	shape      *pick.Shape
	candidates *bitset.BitSet
	bias       pick.Bias
	gone       []*job
}

// estimate is when and where the entry's job fits among the candidates, tried at one time with the
// next trial at another. It knows nothing of plans.
func (c *controller) estimate(e entry, candidates *bitset.BitSet, at, next clock.Time, lighter map[int]int) (start clock.Time, a pick.Allocation, found bool) {
	sets := []*bitset.BitSet{candidates}
	if either := e.ask.shape.Features.Either; either != nil {
		sets = nil
		for _, nodes := range either {
			sets = append(sets, candidates.Intersection(nodes))
		}
	}
	for _, nodes := range sets {
		m := estimator{controller: c, shape: e.ask.shape, candidates: nodes, bias: pick.Bias{Lighter: lighter}}
		if when, where, ok := m.search(e, at, next); ok && (!found || when < start) {
			start, a, found = when, where, true
		}
		m.undo()
	}
	return start, a, found
}

func (m *estimator) search(e entry, at, next clock.Time) (clock.Time, pick.Allocation, bool) {
	staying := m.running
	if m.config.Select.Linear || !m.release.EstimateFromTrial {
		at, next = m.w.Now, clock.Never
	}
	if at > m.w.Now {
		m.preferBusy()
		for ; len(staying) > 0 && staying[0].limitEnd() <= at; staying = staying[1:] {
			m.leave(staying[0])
		}
	}
	if a, ok := m.fits(); ok {
		return at, a, true
	}
	if victims := m.preemptable(e, m.candidates); victims != nil {
		staying = slices.DeleteFunc(slices.Clone(staying), func(j *job) bool {
			return slices.Contains(victims, j) && m.leave(j)
		})
		if a, ok := m.fits(); ok {
			return at, a, true
		}
	}
	if m.config.Select.Linear {
		return m.oneByOne(staying)
	}
	m.preferBusy()
	return m.inBatches(staying, next)
}

// preferBusy has plans for later leave the idle nodes alone, under bf_busy_nodes.
func (m *estimator) preferBusy() {
	if m.params.BusyNodes && m.bias.Busy == nil {
		m.bias.Busy = m.set()
		for _, j := range m.running {
			m.bias.Busy.InPlaceUnion(m.nodesOf(&j.allocation))
		}
	}
}

func (m *estimator) fits() (pick.Allocation, bool) {
	return m.use.Choose(m.shape, m.candidates, m.bias)
}

// leave imagines a job gone, if it is on a candidate, and says whether it is.
func (m *estimator) leave(j *job) bool {
	touches := j.allocation.Touches(m.candidates)
	if touches {
		m.use.Release(&j.allocation)
		m.gone = append(m.gone, j)
	}
	return touches
}

func (m *estimator) undo() {
	for _, j := range m.gone {
		m.use.Take(&j.allocation)
	}
}

func (m *estimator) oneByOne(staying []*job) (clock.Time, pick.Allocation, bool) {
	for _, j := range staying {
		if m.leave(j) {
			if a, ok := m.fits(); ok {
				return max(j.limitEnd(), m.w.Now+1), a, true
			}
		}
	}
	return 0, pick.Allocation{}, false
}

// The first batch reaches this far beyond a multiple of itself.
const firstBatch = 30 * clock.Second

// inBatches is how cons_tres saves work: it tries again only after a batch of ends, and the batches
// grow. So its answer can be much later than the job's nodes come free.
func (m *estimator) inBatches(staying []*job, until clock.Time) (clock.Time, pick.Allocation, bool) {
	anchor, reach, waiting := clock.Never, firstBatch, false
	for i, j := range staying {
		if j.limitEnd() > until {
			break
		}
		if !m.leave(j) {
			continue
		}
		waiting = true
		anchor = min(anchor, m.w.Calendar.Floor(j.limitEnd(), firstBatch)+firstBatch)
		if i+1 == len(staying) || staying[i+1].limitEnd() <= anchor+reach {
			continue
		}
		if a, ok := m.fits(); ok {
			return m.answer(&a), a, true
		}
		waiting, reach = false, m.widen(reach, staying[i+1].limitEnd()-anchor)
	}
	if waiting {
		if a, ok := m.fits(); ok {
			return m.answer(&a), a, true
		}
	}
	return 0, pick.Allocation{}, false
}

func (m *estimator) widen(reach, needed clock.Time) clock.Time {
	if step := m.params.WindowLinear; step > 0 {
		return reach + (needed-reach+step-1)/step*step
	}
	for reach < needed {
		reach *= 2
	}
	return reach
}

// answer is when the last job that counts has left.
func (m *estimator) answer(a *pick.Allocation) clock.Time {
	last := m.gone[len(m.gone)-1]
	if m.release.EstimateOfChosenNodes {
		chosen := m.nodesOf(a)
		for _, j := range m.gone {
			if j.allocation.Touches(chosen) {
				last = j
			}
		}
	}
	if last.limitEnd() > m.w.Now {
		return last.limitEnd()
	}
	return max(last.limitEnd()+min(m.overTime(last), clock.Year)+m.config.KillWait, m.w.Now+1)
}

// estimateInOrder is all that sched/builtin does beside the main scheduler: it gives each job a
// rough start, after the job before it if their nodes overlap.
func (c *controller) estimateInOrder() {
	watch, moments := c.watch(), marks{}
	queue, _ := c.buildQueue(sim.Main)
	taken, lastEnd := c.set(), c.w.Now
	for _, e := range queue[:min(len(queue), c.params.MaxJobTest)] {
		start, a, found := c.estimate(e, e.ask.nodes.Intersection(c.up), c.w.Now, clock.Never, nil)
		if !found {
			continue
		}
		if moments.add(start); a.Touches(taken) {
			start = max(start, lastEnd)
		}
		e.job.Expected, lastEnd = start, start+c.fullLength(e.ask)
		taken.InPlaceUnion(c.nodesOf(&a))
	}
	c.shareRecords()
	c.endTurn(c.w.Now, watch, &moments, len(queue))
}
