package maui

import (
	"cmp"
	"slices"

	"whywait/core/internal/clock"
)

const (
	maxPriority = 1e9
	minXFTime   = 2 * clock.Minute // the least walltime that the expansion factor divides by
)

// weights are those of maui.cfg that go into a priority.
type weights struct {
	service, queueTime, xfactor int64
	cred                        int64
	byKind                      [kinds]int64
	res, proc                   int64
}

// ageing is what an iteration does to a job's wait.
type ageing uint8

const (
	still   ageing = iota // nothing
	accrues               // the job is eligible, and remembers its wait
	resets                // it is blocked, and its clock starts again
)

// wait is the wait that counts at t. It lags by an iteration, unless there is none to remember.
func (j *job) wait(t clock.Time) clock.Time { return cmp.Or(j.remembered, t-j.clockStart) }

// age brings each job's wait up to the iteration at t.
func (s *Scheduler) age(t clock.Time) {
	for _, j := range s.seen() {
		switch j.ageing {
		case accrues:
			j.remembered = t - j.clockStart
		case resets:
			j.clockStart = t
		case still:
		}
	}
}

// sum is the job's priority after that wait, before it is rounded and bounded. The conversions keep
// a compiler from fusing operations, which would round differently from one machine to the next.
func (w *weights) sum(j *job, wait clock.Time) float64 {
	xfactor := float64(wait+j.Limit) / float64(max(j.Limit, minXFTime))
	service := float64(w.queueTime)*float64(wait)/float64(clock.Minute) + float64(float64(w.xfactor)*xfactor)
	return float64(float64(w.service)*service) + j.rights.priority
}

// slope is how much sum grows with each second of waiting.
func (w *weights) slope(j *job) float64 {
	return float64(w.service) * (float64(w.queueTime)/float64(clock.Minute) + float64(w.xfactor)/float64(max(j.Limit, minXFTime)))
}

func (s *Scheduler) priority(j *job, t clock.Time) int64 {
	if j.systemPriority > 0 {
		return maxPriority + j.systemPriority
	}
	return int64(min(max(s.weights.sum(j, j.wait(t)), 1), maxPriority))
}

func (s *Scheduler) prioritize(t clock.Time) {
	for _, j := range s.seen() {
		j.Priority = s.priority(j, t)
	}
}

// sorted is the jobs by priority, and then by submission. Running jobs are among them.
func (s *Scheduler) sorted() []*job {
	s.prioritize(s.w.Now)
	sorted := slices.Clone(s.seen())
	slices.SortFunc(sorted, func(a, b *job) int { return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.Index-b.Index) })
	return sorted
}
