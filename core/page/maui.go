package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/maui"
	"whywait/core/internal/sim"
)

// listing is a table in a scheduler's own form, shown in the place of squeue's.
type listing struct {
	window
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
}

// listings are showq's three blocks and showres under Maui, and none under any other scheduler.
func (r *run) listings(l lister) []listing {
	if r.file.Scheduler != "maui" {
		return nil
	}
	var active, idle, blocked []*sim.Job
	for _, job := range l.Jobs {
		switch {
		case job.State == sim.Running:
			active = append(active, job)
		case job.State == sim.Pending && job.Reason == maui.Idle:
			idle = append(idle, job)
		case job.State == sim.Pending:
			blocked = append(blocked, job)
		}
	}
	slices.SortStableFunc(active, func(a, b *sim.Job) int { return cmp.Compare(a.Start+a.Limit, b.Start+b.Limit) })
	slices.SortStableFunc(idle, func(a, b *sim.Job) int { return cmp.Compare(b.Priority, a.Priority) })
	first := l.Listed
	return []listing{l.active(active, first[0]), l.waiting("Idle", idle, first[1]), l.waiting("Blocked", blocked, first[2]), l.reservations(active, first[3])}
}

func (l lister) active(all []*sim.Job, first int) listing {
	t, jobs := listing{Title: "showq: Active jobs", Columns: []string{"Job", "User", "State", "Proc", "Remaining", "Start time", "Nodes"}}, l.Filter.apply(all)
	t.window = l.window(jobs, first, func(i int) []string {
		job := jobs[i]
		return []string{job.ID, job.User, "Running", strconv.Itoa(job.CPUs), mauiSpan(job.Start + job.Limit - l.Now), l.say(job.Start), l.HostList(cluster.NodesOf(job.Shares))}
	})
	busy, procs := 0, 0
	for _, job := range all {
		busy += job.CPUs
	}
	for _, node := range l.Nodes {
		procs += node.CPUs
	}
	t.Foot = fmt.Sprintf("%d of %d processors active. ", busy, procs)
	return t
}

func (l lister) waiting(block string, all []*sim.Job, first int) listing {
	t, jobs := listing{Title: "showq: " + block + " jobs", Columns: []string{"Job", "User", "State", "Proc", "WCLimit", "Queue time", "Priority"}}, l.Filter.apply(all)
	t.window = l.window(jobs, first, func(i int) []string {
		job, state := jobs[i], jobs[i].Reason
		if state == maui.Blocked {
			state = maui.Idle
		}
		return []string{job.ID, job.User, state, strconv.Itoa(job.CPUs), mauiSpan(job.Limit), l.say(job.Submit), fmt.Sprint(job.Priority)}
	})
	if slices.ContainsFunc(jobs, func(job *sim.Job) bool { return job.Reason == maui.Blocked }) {
		t.Foot = "As in showq, a job that is over a limit is listed here and still reads Idle. "
	}
	return t
}

// reservations puts those of running jobs last, since showq has said most of that.
func (l lister) reservations(active []*sim.Job, first int) listing {
	var jobs []*sim.Job
	var holds []sim.Reservation
	for _, plan := range l.Plans {
		if job := l.Jobs[plan.Job]; len(l.Filter.apply([]*sim.Job{job})) > 0 {
			jobs, holds = append(jobs, job), append(holds, sim.Reservation{From: plan.From, Until: plan.Until, Nodes: cluster.NodesOf(plan.Shares)})
		}
	}
	for _, r := range l.Reservations {
		if r.Until > max(l.Now, r.From) {
			jobs, holds = append(jobs, nil), append(holds, r)
		}
	}
	for _, job := range l.Filter.apply(active) {
		jobs, holds = append(jobs, job), append(holds, sim.Reservation{From: job.Start, Until: job.Start + job.Limit, Nodes: cluster.NodesOf(job.Shares)})
	}
	t := listing{Title: "showres: Reservations", Columns: []string{"ID", "Type", "S", "N/P", "Start", "End", "Nodes"}}
	t.window = l.window(jobs, first, func(i int) []string { return l.reservation(holds[i], jobs[i]) })
	if len(jobs) > 0 {
		t.Foot = "R is running, and I is reserved for an Idle job. N/P is nodes and processors. Times count from now. "
	}
	return t
}

// reservation is a row of showres. The job is nil for one that an administrator has made.
func (l lister) reservation(r sim.Reservation, job *sim.Job) []string {
	kind, state, procs := "User", "-", 0
	if job == nil {
		for _, node := range r.Nodes {
			procs += min(l.Nodes[node].CPUs, cmp.Or(r.CPUs, l.Nodes[node].CPUs))
		}
	} else if r.Name, kind, state, procs = job.ID, "Job", "I", job.CPUs; job.State == sim.Running {
		state = "R"
	}
	return []string{r.Name, kind, state, fmt.Sprintf("%d/%d", len(r.Nodes), procs), mauiSpan(r.From - l.Now), mauiSpan(r.Until - l.Now), l.HostList(r.Nodes)}
}

// mauiSpan writes a span as Maui's commands do: 00:57:00, 1:57:00, 1:00:58:00, -00:03:00 or INFINITY.
func mauiSpan(t clock.Time) string {
	days, h, m, s := t/clock.Day, t%clock.Day/clock.Hour, t%clock.Hour/clock.Minute, t%clock.Minute
	switch {
	case t < 0:
		return "-" + mauiSpan(-t)
	case t > clock.Max:
		return "INFINITY"
	case days > 0:
		return fmt.Sprintf("%d:%02d:%02d:%02d", days, h, m, s)
	case h > 0:
		return fmt.Sprintf("%d:%02d:%02d", h, m, s)
	}
	return fmt.Sprintf("00:%02d:%02d", m, s)
}
