package slurm

import (
	"maps"
	"slices"
	"sort"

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
	leaving    []*job
	released   int           // how many of them have been taken out of c.use, for now
	outlook    *pick.Outlook // a shortcut, or nil
}

// estimate is when and where the entry's job fits among the candidates, tried at one time with the
// next trial at another. It knows nothing of plans.
func (c *controller) estimate(e entry, candidates *bitset.BitSet, at, next clock.Time, outlook *pick.Outlook) (start clock.Time, a pick.Allocation, found bool) {
	if c.config.Select.Linear || !c.release.EstimateFromTrial {
		at, next = c.w.Now, clock.Never
	}
	either := e.ask.shape.Features.Either
	for i := range max(len(either), 1) {
		m := estimator{controller: c, shape: e.ask.shape, candidates: candidates, bias: pick.Bias{Lighter: c.lighter}, leaving: c.running, outlook: outlook}
		if either != nil {
			m.candidates = candidates.Intersection(either[i])
		}
		if when, where, ok := m.search(e, at, next); ok && (!found || when < start) {
			start, a, found = when, where, true
		}
		m.undo()
	}
	return start, a, found
}

func (m *estimator) search(e entry, at, next clock.Time) (clock.Time, pick.Allocation, bool) {
	gone := 0
	if at > m.w.Now {
		m.preferBusy()
		gone = m.goneBy(at, 0)
	}
	victims := m.preemptable(e, m.candidates)
	if victims == nil && !m.mayFit(m.goneBy(next, gone)) {
		return 0, pick.Allocation{}, false
	}
	if a, ok := m.fits(gone); ok {
		return at, a, true
	}
	if victims != nil {
		isVictim := func(j *job) bool { return slices.Contains(victims, j) }
		staying := slices.DeleteFunc(slices.Clone(m.leaving[gone:]), isVictim)
		going := slices.DeleteFunc(slices.Clone(m.leaving[gone:]), func(j *job) bool { return !isVictim(j) })
		m.leaving, m.outlook, gone = slices.Concat(m.leaving[:gone], going, staying), nil, gone+len(going)
		if a, ok := m.fits(gone); ok {
			return at, a, true
		}
	}
	if m.config.Select.Linear {
		return m.oneByOne(gone)
	}
	m.preferBusy()
	return m.inBatches(gone, m.goneBy(next, gone))
}

// goneBy is how many jobs have left by a moment, and at least so many.
func (m *estimator) goneBy(moment clock.Time, least int) int {
	return least + sort.Search(len(m.leaving)-least, func(i int) bool { return m.leaving[least+i].limitEnd() > moment })
}

// preferBusy has plans for later leave the idle nodes alone, under bf_busy_nodes.
func (m *estimator) preferBusy() {
	if m.params.BusyNodes && m.bias.Busy == nil {
		m.undo()
		m.bias.Busy = m.use.Busy().Clone()
	}
}

// mayFit is false only if the job does not fit once so many jobs have left.
func (m *estimator) mayFit(gone int) bool {
	return m.outlook == nil || m.outlook.Ready(m.scratch.ready, m.candidates, gone) >= m.shape.MinNodes
}

// fits chooses nodes with the first so many jobs gone.
func (m *estimator) fits(gone int) (pick.Allocation, bool) {
	candidates := m.candidates
	if !m.mayFit(gone) {
		return pick.Allocation{}, false
	} else if m.outlook != nil {
		if candidates = m.scratch.ready; m.use.SameWhenIdle(m.shape) {
			return m.empty.Choose(m.shape, candidates, m.bias)
		}
	}
	for ; m.released < gone; m.released++ {
		m.use.Release(&m.leaving[m.released].allocation)
	}
	return m.use.Choose(m.shape, candidates, m.bias)
}

func (m *estimator) undo() {
	for ; m.released > 0; m.released-- {
		m.use.Take(&m.leaving[m.released-1].allocation)
	}
}

// counted is the place of the first job in a stretch that is on a candidate, or else the stretch's end.
func (m *estimator) counted(from, until int) int {
	for from < until && !m.leaving[from].allocation.Touches(m.candidates) {
		from++
	}
	return min(from, until)
}

func (m *estimator) oneByOne(gone int) (clock.Time, pick.Allocation, bool) {
	gone += sort.Search(len(m.leaving)-gone, func(i int) bool { return m.mayFit(gone + i + 1) })
	for i := m.counted(gone, len(m.leaving)); i < len(m.leaving); i = m.counted(i+1, len(m.leaving)) {
		if a, ok := m.fits(i + 1); ok {
			return max(m.leaving[i].limitEnd(), m.w.Now+1), a, true
		}
	}
	return 0, pick.Allocation{}, false
}

// The first batch reaches this far beyond a multiple of itself.
const firstBatch = 30 * clock.Second

// inBatches is how cons_tres saves work: it tries again only after a batch of ends, and the batches
// grow. So its answer can be much later than the job's nodes come free. A batch closes at a job that
// is on a candidate, if the next of any job ends beyond its edge.
func (m *estimator) inBatches(gone, most int) (clock.Time, pick.Allocation, bool) {
	anchor, reach := clock.Never, firstBatch
	for first := m.counted(gone, most); first < most; first = m.counted(gone, most) {
		anchor = min(anchor, m.w.Calendar.Floor(m.leaving[first].limitEnd(), firstBatch)+firstBatch)
		gone = min(m.counted(max(m.goneBy(anchor+reach, first)-1, first), most)+1, most)
		if a, ok := m.fits(gone); ok {
			return m.answer(&a, gone), a, true
		}
		if gone < most {
			reach = m.widen(reach, m.leaving[gone].limitEnd()-anchor)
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
func (m *estimator) answer(a *pick.Allocation, gone int) clock.Time {
	nodes := m.candidates
	if m.release.EstimateOfChosenNodes {
		nodes = fill(m.scratch.ready, a)
	}
	for _, last := range slices.Backward(m.leaving[:gone]) {
		switch {
		case !last.allocation.Touches(nodes):
		case last.limitEnd() > m.w.Now:
			return last.limitEnd()
		default:
			return max(last.limitEnd()+min(m.overTime(last), clock.Year)+m.config.KillWait, m.w.Now+1)
		}
	}
	return m.w.Now + 1
}

// lighten makes the nodes tried for a job with GPUs a little lighter, by the GPUs that it wants. Slurm
// leaves them so, which sways the estimates of other jobs, until it next tries to start one there.
func (c *controller) lighten(a *ask, tried *bitset.BitSet) {
	if !c.release.GPUJobsLeaveWeight {
		return
	}
	if gpus := countOf("gpu", a.shape.Gres); gpus > 0 {
		c.lighter = maps.Collect(maps.All(c.lighter))
		for node := range tried.Intersection(a.nodes).EachSet() {
			c.lighter[int(node)] = min(gpus, 255)
		}
	}
}

func (c *controller) restoreWeights(a *ask) {
	c.lighter = maps.Clone(c.lighter)
	maps.DeleteFunc(c.lighter, func(node, _ int) bool { return a.nodes.Test(uint(node)) })
}

// estimateInOrder is all that sched/builtin does beside the main scheduler: it gives each job a
// rough start, after the job before it if their nodes overlap.
func (c *controller) estimateInOrder() {
	watch, moments := c.watch(), marks{}
	queue, _ := c.buildQueue(sim.Main)
	taken, lastEnd := c.set(), c.w.Now
	for _, e := range queue[:min(len(queue), c.params.MaxJobTest)] {
		start, a, found := c.estimate(e, e.ask.nodes.Intersection(c.up), c.w.Now, clock.Never, c.outlookFor(e.ask))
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
