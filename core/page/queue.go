package page

import (
	"fmt"
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/scene"
	"whywait/core/internal/sim"
)

const (
	maxRows    = 200 // of a listing
	windowRows = 40
)

// rowsArgs choose the part of the queue that the page has in sight.
type rowsArgs struct {
	First  int    `json:"first"`
	Filter filter `json:"filter"`
}

// queue is the waiting jobs in their order, and then the running ones: of those that pass the
// filter, a window.
type queue struct {
	Rows     []row     `json:"rows"`
	First    int       `json:"first"`
	Passing  int       `json:"passing"`
	All      int       `json:"all"`
	Selected int       `json:"selected"` // its place among those that pass, or -1
	Beside   [2]string `json:"beside"`   // the ids before and after it, going round
}

type row struct {
	ID      string `json:"id"`
	Color   string `json:"color"`
	User    string `json:"user"`
	State   string `json:"state"`
	Nodes   int    `json:"nodes"`
	Limit   string `json:"limit"`
	Start   string `json:"start"` // real or expected
	Where   string `json:"where"` // real or planned
	Reason  string `json:"reason"`
	Current bool   `json:"current"` // the step is about it
}

// rows answers a scroll of the queue, which changes nothing else.
func rows(c *call, g gaze) (queue, error) {
	r, err := c.opened()
	if err != nil {
		return queue{}, err
	}
	frame, drawn := r.draw(g)
	return queueOf(frame, scene.CycleAt(frame), drawn, g), nil
}

func queueOf(frame sim.Frame, cycle scene.Cycle, drawn *scene.Scene, g gaze) queue {
	all := inOrder(frame.World, cycle)
	jobs := g.Rows.Filter.apply(all)
	q := queue{
		Rows: []row{}, First: max(min(g.Rows.First, len(jobs)-windowRows), 0), Passing: len(jobs), All: len(all),
		Selected: slices.IndexFunc(jobs, func(job *sim.Job) bool { return job.ID == g.Selected }),
	}
	for _, job := range jobs[q.First:min(q.First+windowRows, len(jobs))] {
		r := rowOf(frame.World, job, drawn)
		r.Current = frame.Step() != nil && frame.Step().Job == job.Index
		q.Rows = append(q.Rows, r)
	}
	if n := len(jobs); n > 0 {
		q.Beside = [2]string{jobs[(max(q.Selected, 0)+n-1)%n].ID, jobs[(q.Selected+1)%n].ID}
	}
	return q
}

func inOrder(w *sim.World, cycle scene.Cycle) (jobs []*sim.Job) {
	listed := make([]bool, len(w.Jobs))
	add := func(job *sim.Job, state sim.State) {
		if job.State == state && !listed[job.Index] {
			jobs, listed[job.Index] = append(jobs, job), true
		}
	}
	for _, job := range cycle.Queue {
		add(w.Jobs[job], sim.Pending)
	}
	for _, state := range []sim.State{sim.Pending, sim.Running} {
		for _, job := range w.Jobs {
			add(job, state)
		}
	}
	return jobs
}

func rowOf(w *sim.World, job *sim.Job, drawn *scene.Scene) row {
	r := row{ID: job.ID, Color: drawn.ColorOf(job).Hex(), User: job.User, State: string(job.State), Nodes: job.NodeCount, Limit: job.Limit.Words()}
	start, nodes := job.Start, cluster.NodesOf(job.Shares)
	if job.State == sim.Pending {
		start, nodes, r.Reason = w.ExpectedStart(job), job.PlannedNodes, job.Reason
	}
	if start < clock.Never {
		r.Start = w.Calendar.Say(start, w.Now)
	}
	r.Where = w.HostList(nodes)
	return r
}

// jobCard is what is known of the selected job, whether or not it is still in the queue.
type jobCard struct {
	ID    string      `json:"id"`
	Color string      `json:"color"`
	Facts [][2]string `json:"facts"`
}

func cardOf(w *sim.World, job *sim.Job, drawn *scene.Scene, words vocabulary) *jobCard {
	r, start, where := rowOf(w, job, drawn), "Started", "On"
	if job.State == sim.Pending {
		start, where = "Expected", "Planned on"
	}
	facts := [][2]string{
		{"State", r.State}, {"Reason", r.Reason}, {"Name", job.Name}, {"User", job.User}, {words.partition, job.Partition},
		{"Nodes, CPUs", fmt.Sprintf("%d, %d", job.NodeCount, job.CPUs)}, {"Limit", r.Limit},
		{"Submitted", w.Calendar.Say(job.Submit, w.Now)}, {start, r.Start}, {where, r.Where},
	}
	if job.Start < clock.Never {
		facts = append(facts, [2]string{"Waited", (job.Start - job.Submit).Words()}, [2]string{"Started by", words.headings[job.StartedBy]})
	}
	if job.End < clock.Never {
		facts = append(facts, [2]string{"Ended", w.Calendar.Say(job.End, w.Now)})
	}
	return &jobCard{job.ID, r.Color, slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })}
}
