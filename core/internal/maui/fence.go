package maui

import (
	"fmt"
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// fence is a reservation that belongs to no job: one made by setres, or one period of a standing
// reservation. Maui calls these reservations too. A fence never changes.
type fence struct {
	name        string
	from, until clock.Time
	nodes       []int
	procs       int // on each node; 0 for all
	standing    bool
	shown       int // its place in the world's reservations
	accessList
}

// accessList says who may use a fence. Any one of its terms is enough.
type accessList struct {
	admitted [kinds][]string
	maxTime  clock.Time // a job may overlap the fence by this much
}

func (f *fence) admits(visitor stay) bool {
	if visitor.who == nil {
		return false
	}
	for kind, names := range f.admitted {
		if slices.Contains(names, visitor.who[kind]) {
			return true
		}
	}
	return f.maxTime > 0 && visitor.overlap(stay{from: f.from, until: f.until}) <= f.maxTime
}

// raise puts a fence into the calendars. Running jobs are neither checked nor stopped.
func (s *Scheduler) raise(f fence) {
	f.shown = len(s.w.Reservations)
	s.w.Reservations = append(s.w.Reservations, sim.Reservation{Name: f.name, From: f.from, Until: f.until, Nodes: f.nodes, CPUs: f.procs})
	s.fences = append(s.fences, &f)
	for _, node := range f.nodes {
		e := entry{stay: stay{from: f.from, until: f.until}, procs: s.w.Nodes[node].CPUs, job: sim.NoJob, fence: &f}
		if f.procs > 0 {
			e.procs = min(e.procs, f.procs)
		}
		s.calendars[node] = append(s.calendars[node], e)
	}
}

func (s *Scheduler) remove(f *fence) {
	shown := &s.w.Reservations[f.shown]
	shown.Until = max(f.from, min(f.until, s.w.Now))
	s.fences = slices.DeleteFunc(s.fences, func(other *fence) bool { return other == f })
	for _, node := range f.nodes {
		s.calendars[node] = slices.DeleteFunc(s.calendars[node], func(e entry) bool { return e.fence == f })
	}
}

func (s *Scheduler) fenceNamed(name string) *fence {
	if i := slices.IndexFunc(s.fences, func(f *fence) bool { return f.name == name }); i >= 0 {
		return s.fences[i]
	}
	return nil
}

// renewFences removes those that are over, and makes the standing reservations that have come into view.
func (s *Scheduler) renewFences() {
	for _, f := range slices.Clone(s.fences) {
		if f.until <= s.w.Now {
			s.remove(f)
		}
	}
	for i, r := range s.standing {
		for slot := 0; slot < r.depth && s.madeUntil[i] < clock.Never; slot++ {
			begins := r.periodAt(s.w.Calendar, s.w.Now) + clock.Time(slot)*r.period
			if begins >= s.madeUntil[i] {
				s.madeUntil[i] = min(begins+r.period, clock.Never)
				s.raiseStanding(r, slot, begins)
			}
		}
	}
}

func (s *Scheduler) raiseStanding(r *standing, slot int, begins clock.Time) {
	f := fence{from: max(begins+r.start, s.w.Now), until: min(begins+r.end, clock.Never), nodes: r.nodes, procs: r.procs, standing: true, accessList: r.accessList}
	if f.until <= f.from || (r.period == clock.Day && !r.days[s.w.Calendar.Date(begins).Weekday()]) {
		return
	}
	for n := 0; f.name == "" || s.fenceNamed(f.name) != nil; n++ {
		f.name = fmt.Sprintf("%s.%d.%d", r.name, slot, n)
	}
	s.raise(f)
	s.w.Record(sim.Step{Kind: sim.Happened, Job: sim.NoJob, Cause: StandingMade, Name: f.name, At: f.from, Until: f.until, Nodes: f.nodes})
}

// nextPeriod is when another period of a standing reservation comes into view.
func (s *Scheduler) nextPeriod() clock.Time {
	next := clock.Never
	for _, r := range s.standing {
		next = min(next, r.periodAt(s.w.Calendar, s.w.Now)+r.period)
	}
	return next
}
