package explain

import (
	"cmp"
	"math"

	"whywait/core/internal/sim"
)

// pace lets long work be interrupted, and bounds a search. It counts work and not time, since the
// core has no clock and an answer must not depend on the machine.
type pace struct {
	yield   func(float64) bool
	share   float64 // that is done; it never falls, and never reaches 1
	stopped bool

	cost           int64 // of one second in which anything happens
	spent, yielded int64
	allowed        int64 // spent may reach this
	cutShort       bool  // some forecast was given up for that
	end            int64 // where a search's work runs out, once it has begun
}

const (
	slice = 5_000 // of work, between two yields
	// A search may do the work of a few plain forecasts, and this much more. Only a long queue needs all of it.
	searchForecasts = 2
	searchAllowance = 8_000_000
)

func newPace(w *sim.World, yield func(float64) bool) pace {
	var jobs int64
	for _, job := range w.Jobs {
		if job.Active() {
			jobs++
		}
	}
	// Planning a job means looking at the plans of those before it.
	return pace{yield: yield, cost: 10 + jobs + jobs*jobs/25, allowed: math.MaxInt64}
}

// spend charges for one second of a run, and says whether to go on.
func (p *pace) spend() bool {
	if p.spent >= p.allowed {
		p.cutShort = true
		return false
	}
	if p.spent += p.cost; p.spent >= p.yielded+slice && !p.stopped {
		p.reach(float64(p.spent) / float64(cmp.Or(p.end, p.spent+budget(p.spent))))
		p.yielded, p.stopped = p.spent, !p.yield(p.share)
	}
	return !p.stopped
}

func (p *pace) reach(share float64) { p.share = max(p.share, min(share, 0.99)) }

// budget is the most work that a search may do, after a plain forecast that took so much.
func budget(forecast int64) int64 { return searchForecasts*forecast + searchAllowance }

// ration calls each of n tasks with an even share of the work that is left for a search.
func (p *pace) ration(n int, forecast int64, task func(i int)) {
	p.end = p.spent + budget(forecast)
	for i := range n {
		p.reach(float64(i) / float64(n))
		p.allowed = p.spent + (p.end-p.spent)/int64(n-i)
		task(i)
	}
}
