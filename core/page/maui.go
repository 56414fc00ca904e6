package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/maui"
	"whywait/core/internal/scene"
	"whywait/core/internal/sim"
)

// listing is a table in a scheduler's own form, shown in the place of squeue's.
type listing struct {
	Title   string       `json:"title"`
	Columns []string     `json:"columns"`
	Rows    []listingRow `json:"rows"`
	Foot    string       `json:"foot"`
}

type listingRow struct {
	Job     bool     `json:"job"` // the first cell is a job's id
	Color   string   `json:"color"`
	Waiting bool     `json:"waiting"`
	Current bool     `json:"current"`
	Cells   []string `json:"cells"`
}

// lister makes the listings of one frame.
type lister struct {
	*sim.World
	step  *sim.Step
	drawn *scene.Scene
}

// listings are showq's three blocks and showres under Maui, and none under any other scheduler.
func (r *run) listings(frame sim.Frame, drawn *scene.Scene, only filter) []listing {
	if r.file.Scheduler != "maui" {
		return nil
	}
	l := lister{frame.World, frame.Step(), drawn}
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
	return []listing{l.active(active, only), l.waiting("Idle", only.apply(idle)), l.waiting("Blocked", only.apply(blocked)), l.reservations(active)}
}

func (l lister) active(jobs []*sim.Job, only filter) listing {
	t := listing{Title: "showq: Active jobs", Columns: []string{"Job", "User", "State", "Proc", "Remaining", "Start time", "Nodes"}}
	busy, all, shown := 0, 0, only.apply(jobs)
	for _, job := range shown {
		t.add(l.row(job, job.User, "Running", strconv.Itoa(job.CPUs), mauiSpan(job.Start+job.Limit-l.Now), l.say(job.Start), l.HostList(cluster.NodesOf(job.Shares))))
	}
	for _, job := range jobs {
		busy += job.CPUs
	}
	for _, node := range l.Nodes {
		all += node.CPUs
	}
	t.Foot = fmt.Sprintf("%d of %d processors active. %s", busy, all, more(len(shown)))
	return t
}

func (l lister) waiting(block string, jobs []*sim.Job) listing {
	t := listing{Title: "showq: " + block + " jobs", Columns: []string{"Job", "User", "State", "Proc", "WCLimit", "Queue time", "Priority"}}
	for _, job := range jobs {
		state := job.Reason
		if state == maui.Blocked {
			state, t.Foot = maui.Idle, "As in showq, a job that is over a limit is listed here and still reads Idle. "
		}
		t.add(l.row(job, job.User, state, strconv.Itoa(job.CPUs), mauiSpan(job.Limit), l.say(job.Submit), fmt.Sprint(job.Priority)))
	}
	t.Foot += more(len(jobs))
	return t
}

// reservations puts those of running jobs last, since showq has said most of that.
func (l lister) reservations(active []*sim.Job) listing {
	t := listing{Title: "showres: Reservations", Columns: []string{"ID", "Type", "S", "N/P", "Start", "End", "Nodes"}}
	cells := func(kind, state string, from, until clock.Time, nodes []int, procs int) []string {
		return []string{kind, state, fmt.Sprintf("%d/%d", len(nodes), procs), mauiSpan(from - l.Now), mauiSpan(until - l.Now), l.HostList(nodes)}
	}
	count := len(l.Plans) + len(active)
	for _, plan := range l.Plans {
		job := l.Jobs[plan.Job]
		t.add(l.row(job, cells("Job", "I", plan.From, plan.Until, cluster.NodesOf(plan.Shares), job.CPUs)...))
	}
	for _, r := range l.Reservations {
		if r.Until > max(l.Now, r.From) {
			procs := 0
			for _, node := range r.Nodes {
				procs += min(l.Nodes[node].CPUs, cmp.Or(r.CPUs, l.Nodes[node].CPUs))
			}
			t.add(listingRow{Cells: append([]string{r.Name}, cells("User", "-", r.From, r.Until, r.Nodes, procs)...)})
			count++
		}
	}
	for _, job := range active {
		t.add(l.row(job, cells("Job", "R", job.Start, job.Start+job.Limit, cluster.NodesOf(job.Shares), job.CPUs)...))
	}
	if count > 0 {
		t.Foot = "R is running, and I is reserved for an Idle job. N/P is nodes and processors. Times count from now. " + more(count)
	}
	return t
}

func (l lister) row(job *sim.Job, cells ...string) listingRow {
	return listingRow{true, l.drawn.ColorOf(job).Hex(), job.State == sim.Pending, l.step != nil && l.step.Job == job.Index, append([]string{job.ID}, cells...)}
}

func (l lister) say(t clock.Time) string { return l.Calendar.Say(t, l.Now) }

func (t *listing) add(row listingRow) {
	if len(t.Rows) < maxRows {
		t.Rows = append(t.Rows, row)
	}
}

func more(rows int) string {
	if rows <= maxRows {
		return ""
	}
	return fmt.Sprintf("And %d more.", rows-maxRows)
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
