package slurm

import (
	"maps"
	"sort"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
	"whywait/core/internal/slurm/pick"
)

type outcome int

const (
	tryAgain outcome = iota
	started
	planned
	passed
)

// trial is a job's turn in a backfill cycle: it is tried at one time after another, beginning with now.
type trial struct {
	*cycle
	entry
	shown     *job       // the one on which the expected start is written; for an array, its first task
	length    clock.Time // in the table
	ownLength clock.Time // against reservations
	counted   bool       // against bf_max_job_test
	floor     clock.Time // the first trial time

	at, next   clock.Time // this trial time, and the next or Never
	candidates *bitset.BitSet
	outlook    *pick.Outlook
}

// A trial jumps past this many whole-machine reservations at most.
const maxJumps = 10

func (b *cycle) examine(e entry, shown *job) outcome {
	length := b.planLength(e.job, e.ask)
	t := trial{cycle: b, entry: e, shown: shown, length: length, ownLength: length, floor: b.firstTrial(e.job)}
	b.work()
	b.record(sim.Step{Kind: sim.Examined, Job: e.job.Index, At: t.floor, Until: t.floor + length})
	for t.at = t.floor; t.at != clock.Never; t.at = t.next {
		if result := t.try(); result != tryAgain {
			return result
		}
	}
	if b.release.PlaceholderStart {
		shown.Expected = min(shown.Expected, b.began+b.params.Window)
		b.marks.add(b.w.Now)
	}
	return b.passOver(e, sim.Step{Cause: cause.GivenUp, At: shown.Expected})
}

func (t *trial) try() outcome {
	if !t.findCandidates() {
		return tryAgain
	}
	s, slots := t.ask.shape, t.table.during(t.at, t.at+t.length)
	if t.hopeless(slots) {
		return t.reject(t.next)
	}
	if !narrow(t.candidates, slots, s.MinNodes) || (s.Required != nil && !t.candidates.IsSuperSet(t.set(s.Required...))) {
		if t.release.TimeMinForgottenSooner {
			t.ownLength = t.fullLength(t.ask)
		}
		return t.reject(t.next)
	}
	if !t.counted {
		t.counted, t.outlook = true, t.outlookFor(t.ask)
		t.tested++
	}
	t.candidates.InPlaceIntersection(t.ask.nodes)
	start, a, found := t.estimate(t.entry, t.candidates, t.at, t.next, t.lighten(), t.outlook)
	if !found {
		t.ownLength = t.fullLength(t.ask)
		return t.reject(t.next)
	}
	start = max(start, t.at)
	if start > t.w.Now {
		t.marks.add(start)
	}
	return t.decide(start, a)
}

// hopeless is a shortcut. It is true only if too few nodes are both unpromised and free of running jobs
// by the next trial time, and nothing but the rejection would come of finding that out the long way.
func (t *trial) hopeless(slots []slot) bool {
	if t.outlook == nil || t.job.request.TimeMin > 0 || t.config.Preempt.Type != "" || t.config.Select.Linear || !t.release.EstimateFromTrial || t.release.GPUJobsLeaveWeight {
		return false
	}
	least, gone := t.ask.shape.MinNodes, sort.Search(len(t.running), func(i int) bool { return t.running[i].due > t.next })
	return t.outlook.Ready(t.scratch.ready, t.candidates, gone) < least || !narrow(t.scratch.ready, slots, least)
}

// lighten makes the candidates of a job with GPUs a little lighter, by the GPUs that it wants. Slurm
// leaves them so, which sways the plans of the jobs behind it, until some job is started there.
func (t *trial) lighten() map[int]int {
	if gpus := countOf("gpu", t.ask.shape.Gres); gpus > 0 && t.release.GPUJobsLeaveWeight {
		for node := range t.candidates.EachSet() {
			t.lighter[int(node)] = min(gpus, 255)
		}
	}
	return t.lighter
}

// findCandidates finds the nodes that are up and not reserved at the trial time, and the
// next trial time. It does not yet ask whether they are promised, or suit the job. A reservation may move the trial first, or end the job's chances.
func (t *trial) findCandidates() bool {
	open := t.openNodes(t.entry, t.at, t.ownLength)
	for jumps := 0; open.wall != nil && jumps < maxJumps; jumps++ {
		t.recordWall(open.wall)
		t.at = open.wall.endAt(t.w.Now)
		open = t.openNodes(t.entry, t.at, t.ownLength)
	}
	if t.at > t.w.Now {
		t.marks.add(t.at)
	}
	t.next = clock.Never
	if open.wall != nil || open.expired || (t.release.NoTrialBeyondTable && t.at > t.table.whole.end) {
		return false
	}
	t.candidates = t.scratch.candidates
	up, freed := t.up.Words(), t.freed.Words()
	for k, word := range open.nodes.Words() {
		t.candidates.Words()[k] = word & up[k] &^ freed[k]
	}
	t.next = t.table.nextGain(t.candidates, t.scratch.ready, t.at, t.at+t.length)
	if t.next == clock.Never && t.release.FallbackTrial {
		t.next = t.table.fallback(t.at + t.length)
	}
	if open.narrowed {
		t.next = min(t.next, t.afterReservation())
	}
	if t.params.Licenses {
		if from := t.table.licensedFrom(t.job.request.Licenses, t.totalLicenses, t.at, t.at+t.length); from > t.at {
			t.next = from
			t.recordLicenseWait()
			return false
		}
	}
	return true
}

// afterReservation is the trial time that the end of any reservation gives, or Never.
func (t *trial) afterReservation() clock.Time {
	next := clock.Never
	for i := range t.reservations {
		r := &t.reservations[i]
		counts := t.release.TrialAfterFutureResv || (t.release.TrialAfterActiveResv && r.startAt(t.w.Now) <= t.at)
		if end := r.endAt(t.w.Now); counts && end >= t.at {
			next = min(next, end)
		}
	}
	if next == clock.Never {
		return next
	}
	if t.release.ResvTrialRoundedUp {
		next = t.w.Calendar.Ceil(next, t.params.Resolution)
	}
	if next++; next >= t.table.whole.end && t.release.ResvTrialInWindow {
		return clock.Never
	}
	return next
}

// decide acts on an estimate: the job starts, is planned, is tried again or is left.
func (t *trial) decide(start clock.Time, a pick.Allocation) outcome {
	now, nodes := t.w.Now, fill(t.scratch.ready, &a)
	from, until := t.rounded(start, t.length)
	clashes := start > now && t.table.firstPromise(nodes, from, until) != clock.Never
	again := start
	if start == t.at {
		again += t.params.Resolution
	}
	if clashes && t.release.ClashFirst {
		return t.reject(again)
	}
	if t.job.hetjob() {
		t.hetjobs.found(t.entry, start)
	} else if start <= now {
		return t.startNow(a)
	}
	if setting := t.barredFromReserving(); start > now && setting != "" {
		t.reject(clock.Never)
		return t.passOver(t.entry, sim.Step{Cause: cause.MayNotReserve, At: clock.Never, Name: setting})
	}
	switch {
	case start > t.next:
		return t.reject(t.next)
	case start <= t.began+t.params.Window && clashes:
		return t.reject(again)
	case start > t.at:
		t.reject(start)
	}
	return t.reserve(start, a, t.promiseCause(start))
}

func (t *trial) promiseCause(start clock.Time) sim.Cause {
	switch {
	case start <= t.w.Now:
		return cause.PromisedNow
	case start == t.floor:
		return cause.PromisedWith
	}
	return cause.Promised
}

func (t *trial) plansIn() quota {
	return quota{setting: "bf_job_part_count_reserve", partition: t.ask.partition}
}

// barredFromReserving names the setting, if any, by which the job may start now but hold no nodes.
func (t *trial) barredFromReserving() string {
	switch most := t.params.PartCountReserve; {
	case most > 0 && t.counts[t.plansIn()] >= most:
		return t.plansIn().setting
	case t.params.OneResvPerJob && t.job.PlannedNodes != nil && t.job == t.shown:
		return "bf_one_resv_per_job"
	case t.magnetic:
		return "MAGNETIC"
	}
	return t.mayNotReserve(t.entry)
}

// startNow starts the job on nodes chosen anew from the candidates. If it cannot, it may keep its place.
func (t *trial) startNow(estimated pick.Allocation) outcome {
	limit := t.ask.limit
	if t.job.request.TimeMin > 0 {
		limit = t.length
	}
	maps.DeleteFunc(t.lighter, func(node, _ int) bool { return t.ask.nodes.Test(uint(node)) })
	at := t.judge(t.entry, t.candidates, limit)
	if at.reason == "" {
		t.startOn(t.entry, at.allocation, cause.Backfilled)
		return started
	}
	t.job.Reason = at.reason
	t.recordRefusal(t.entry, at)
	start := t.w.Now
	switch stops := at.cause == cause.OverLimit && t.params.AssocLimitStop; {
	case stops && t.next == clock.Never:
		start += 500 * clock.Second
	case stops:
		start = t.next
	case at.reason != reasonResources:
		return passed
	}
	t.marks.add(t.w.Now)
	return t.reserve(start, estimated, cause.PromisedAnyway)
}

// startOn starts a job that backfill has found room for.
func (b *cycle) startOn(e entry, a pick.Allocation, why sim.Cause) {
	j, limit, nodes := e.job, e.ask.limit, b.nodesOf(&a)
	wanted := b.firstPromiseToOthers(j, nodes)
	if j.request.TimeMin > 0 {
		limit = b.planLength(j, e.ask)
		if !b.release.TimeMinExact {
			gap := (min(wanted, b.firstReservation(e, nodes)) - b.w.Now) / clock.Minute * clock.Minute
			limit = max(limit, min(gap, b.fullLength(e.ask)))
		}
	}
	b.started++
	b.start(e, a, b.withinDeadline(j, limit), sim.Step{By: sim.Backfill, Cause: why, Jobs: b.stillWaiting(j), Next: wanted})
	if !j.hetjob() {
		b.enterRunning(j)
	}
}

// firstPromiseToOthers is when one of the nodes is next promised to another job, or Never.
func (b *cycle) firstPromiseToOthers(j *job, nodes *bitset.BitSet) clock.Time {
	first := clock.Never
	for _, p := range b.table.promises {
		if p.job != j.Index && p.from > b.w.Now && p.nodes.IntersectionCardinality(nodes) > 0 {
			first = min(first, p.from)
		}
	}
	return first
}

// reserve shows the job's expected start and, if nothing forbids it, promises it the nodes.
func (t *trial) reserve(start clock.Time, a pick.Allocation, why sim.Cause) outcome {
	earliest := start < t.shown.Expected
	if earliest || (t.job != t.shown && !t.release.ArrayShowsEarliest) {
		t.shown.Expected = start
	}
	unplanned := sim.Step{At: start, Until: start + t.length, Nodes: cluster.NodesOf(a.Shares)}
	breach := t.tresBreach(t.entry, &a, t.length, t.release.PlannedNodesCountOnce && !t.config.Select.Linear)
	switch {
	case start > t.began+t.params.Window:
		unplanned.Cause = cause.BeyondWindow
	case t.deadlocks(t.entry, start):
		unplanned.Cause = cause.Deadlock
	case breach != nil && !t.params.AssocLimitStop:
		t.job.Reason = breach.Reason
		t.recordRefusal(t.entry, overLimit(breach))
		return passed
	case t.ledger.QOS(t.ask.qos).Has("NORESERVE"):
		unplanned.Cause, unplanned.Name = cause.MayNotReserve, "NoReserve"
	case t.table.size >= t.params.NodeSpaceSize:
		unplanned.Cause = cause.TableFull
		t.cut(t.sizeSetting(), t.params.NodeSpaceSize)
	}
	if showsNodes := unplanned.Cause == "" || (unplanned.Cause == cause.TableFull && !t.release.FullTableNoNodes); showsNodes && (earliest || t.job != t.shown) {
		t.shown.PlannedNodes = unplanned.Nodes
	}
	if unplanned.Cause != "" {
		return t.passOver(t.entry, unplanned)
	}
	t.promise(start, a)
	t.record(sim.Step{Kind: sim.Planned, Job: t.job.Index, Cause: why, At: start, Until: start + t.length, Nodes: unplanned.Nodes})
	return planned
}

func (t *trial) sizeSetting() string {
	if t.params.NodeSpaceSize == t.params.MaxJobTest {
		return "bf_max_job_test"
	}
	return "bf_node_space_size"
}

func (t *trial) promise(start clock.Time, a pick.Allocation) {
	p := promise{job: t.job.Index, nodes: t.nodesOf(&a)}
	p.from, p.until = t.rounded(start, t.length)
	if t.params.Licenses {
		p.licenses = t.job.request.Licenses
	}
	t.table.add(p)
	t.counts[t.plansIn()]++
	t.marks.add(p.from, p.until)
	if start <= t.w.Now {
		// This promise slides on with the clock, a step of the resolution at a time.
		t.marks.add(p.from+t.params.Resolution, p.until+t.params.Resolution)
	}
	for i, share := range a.Shares {
		a.Shares[i].CPUs = t.config.Nodes[share.Node].CPUs
	}
	t.w.Plans = append(t.w.Plans, sim.Plan{Job: p.job, From: p.from, Until: p.until, Shares: a.Shares})
}
