package slurm

import (
	"fmt"
	"slices"

	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
)

// jobsNaming lists the running and pending jobs of a reservation.
func (c *controller) jobsNaming(r *reservation) []*job {
	return slices.DeleteFunc(slices.Concat(c.running, c.pending), func(j *job) bool {
		return !slices.Contains(j.request.Reservations, r.name) && (j.State != sim.Running || j.reservation != r.name)
	})
}

// passTime begins and ends the reservations whose time has come.
func (c *controller) passTime() {
	for i := 0; i < len(c.reservations); i++ {
		r := &c.reservations[i]
		step := sim.Step{Kind: sim.Happened, Job: sim.NoJob, Name: r.name, At: r.start, Until: r.end}
		switch {
		case r.nextChange() > c.w.Now:
			continue
		case !r.begun:
			r.begun, step.Cause = true, cause.ReservationBegins
			c.request()
		case c.w.Now < r.end && len(c.jobsNaming(r)) > 0:
			r.lastUsed = c.w.Now
			continue
		default:
			step.Cause = cause.ReservationEnds
		}
		step.Nodes = c.w.Reservations[r.shown].Nodes
		if step.Cause == cause.ReservationEnds {
			c.expire(r)
		}
		c.version++
		c.w.Record(step)
		i--
	}
	c.Rest()
}

// expire moves a reservation on to its next occurrence, or else removes it and holds its waiting jobs.
func (c *controller) expire(r *reservation) {
	if r.recurs() {
		nodes := c.w.Reservations[r.shown].Nodes
		c.hide(r)
		period := r.period(c.w.Calendar)
		r.start, r.end, r.begun = r.start+period, r.end+period, false
		c.show(r, nodes)
		return
	}
	for _, j := range c.jobsNaming(r) {
		if j.State != sim.Pending {
			continue
		}
		request := *j.request
		request.Reservations = slices.DeleteFunc(slices.Clone(request.Reservations), func(name string) bool { return name == r.name })
		if j.request = &request; len(request.Reservations) == 0 && !r.has("NO_HOLD_JOBS_AFTER") {
			c.setHold(j, fmt.Sprintf("Reservation %s was deleted", r.name))
		}
	}
	c.activity = c.w.Now
	c.removeReservation(r)
}

func (c *controller) removeReservation(r *reservation) {
	c.hide(r)
	name := r.name
	c.reservations = slices.DeleteFunc(c.reservations, func(other reservation) bool { return other.name == name })
}

// show puts a reservation in the onlookers' world, from now on. Its occurrences share one list of nodes.
func (c *controller) show(r *reservation, nodes []int) {
	r.shown = len(c.w.Reservations)
	c.w.Reservations = append(c.w.Reservations, sim.Reservation{
		Name: r.name, From: max(r.startAt(c.w.Now), c.w.Now), Until: r.endAt(c.w.Now), Nodes: nodes,
	})
}

// hide leaves only the part of a reservation that has passed.
func (c *controller) hide(r *reservation) {
	if shown := &c.w.Reservations[r.shown]; shown.From < c.w.Now && !r.has("TIME_FLOAT") {
		shown.Until = min(shown.Until, c.w.Now)
		return
	}
	c.w.Reservations = slices.Delete(c.w.Reservations, r.shown, r.shown+1)
	for i, gone := 0, r.shown; i < len(c.reservations); i++ {
		if c.reservations[i].shown > gone {
			c.reservations[i].shown--
		}
	}
}

// Rest shows floating reservations where they are now.
func (c *controller) Rest() {
	for i := range c.reservations {
		if r := &c.reservations[i]; r.has("TIME_FLOAT") {
			c.w.Reservations[r.shown].From, c.w.Reservations[r.shown].Until = r.startAt(c.w.Now), r.endAt(c.w.Now)
		}
	}
}
