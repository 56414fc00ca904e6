package narrate

import (
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/order"
	"whywait/core/internal/sim"
	"whywait/core/internal/text"
)

// obstacle is the blockers of one sort, taken together.
type obstacle struct {
	sim.Blocker       // the first, but with the nodes of all and the earliest From
	jobs        []int // each once
}

func (t telling) grouped() []obstacle {
	var groups []obstacle
	for _, b := range t.Blockers {
		i := slices.IndexFunc(groups, func(g obstacle) bool { return g.Kind == b.Kind && g.Name == b.Name })
		if i < 0 {
			i, groups = len(groups), append(groups, obstacle{Blocker: b})
			groups[i].Nodes = nil // the step's own must not be written into
		}
		g := &groups[i]
		g.Nodes, g.From = append(g.Nodes, b.Nodes...), min(g.From, b.From)
		if b.Job != sim.NoJob {
			g.jobs = append(g.jobs, b.Job)
		}
	}
	for i, g := range groups {
		groups[i].Nodes, groups[i].jobs = order.Union(g.Nodes), order.Union(g.jobs)
	}
	return groups
}

// obstacles says what keeps the job off each of the nodes that are out.
func (t telling) obstacles() string {
	var clauses []string
	for _, o := range t.grouped() {
		clauses = append(clauses, t.nodes(o.Nodes)+" "+t.predicate(o))
	}
	switch last := len(clauses) - 1; last {
	case -1:
		return "what is free does not add up to what it asks for"
	case 0:
		return clauses[0]
	default:
		return strings.Join(clauses[:last], ", ") + ", and " + clauses[last]
	}
}

func (t telling) predicate(o obstacle) string {
	is, has := text.Plural(len(o.Nodes), "is", "are"), text.Plural(len(o.Nodes), "has", "have")
	switch o.Kind {
	case sim.ByJob:
		if o.Name == "node" {
			return is + " busy with " + t.wholeJobs(o.jobs)
		}
		return fmt.Sprintf("%s %s left beside %s", has, tooLittle(o.Name), t.wholeJobs(o.jobs))
	case sim.ByPlan:
		return is + t.butIdle(o) + " promised to " + t.jobs(o.jobs) + t.tooSoon(o)
	case sim.ByReservation:
		return fmt.Sprintf("%s%s reserved for “%s”%s", is, t.butIdle(o), o.Name, t.tooSoon(o))
	case sim.ByQueue:
		return is + " kept for " + t.jobs(o.jobs) + ", ahead of it in the queue"
	case sim.ByNode:
		return is + " " + o.Name
	}
	if strings.HasPrefix(o.Name, "--") {
		return is + " ruled out by its " + o.Name
	}
	return has + " " + tooLittle(o.Name) + " for it"
}

func tooLittle(resource string) string {
	switch resource {
	case "CPUs":
		return "too few CPUs"
	case "gpu":
		return "too few GPUs"
	}
	return "too little " + resource
}

// butIdle marks the nodes that puzzle people: those on which nothing runs.
func (t telling) butIdle(o obstacle) string {
	if t.At > t.w.Now {
		return ""
	}
	for _, job := range t.w.Jobs {
		for _, share := range job.Shares {
			if _, among := slices.BinarySearch(o.Nodes, share.Node); among && job.State == sim.Running {
				return ""
			}
		}
	}
	return " idle but"
}

// tooSoon explains an obstacle that begins only after the job would have.
func (t telling) tooSoon(o obstacle) string {
	switch {
	case o.From <= t.At:
		return ""
	case t.job().Limit == clock.Never:
		return fmt.Sprintf(" from %s, and %s has no time limit", t.at(o.From), t.who())
	case o.From >= t.Until:
		return fmt.Sprintf(" from %s, just as %s would end", t.at(o.From), t.who())
	}
	return fmt.Sprintf(" from %s, before %s's limit would end at %s", t.at(o.From), t.who(), t.at(t.Until))
}

// wholeJobs is jobs, but with a hetjob named once if they are just its components.
func (t telling) wholeJobs(jobs []int) string {
	first := t.w.Jobs[jobs[0]]
	all := t.w.Hetjob(first)
	if len(all) > 1 && len(all) == len(jobs) && !slices.ContainsFunc(jobs, func(i int) bool { return t.w.Jobs[i].Leader != first.Leader }) {
		return hetjobOf(first)
	}
	return t.jobs(jobs)
}

// holders ends a sentence with the running jobs among the blockers, if there are any.
func (t telling) holders(format string) string {
	if jobs := t.jobsInTheWay(sim.ByJob); len(jobs) > 0 {
		return fmt.Sprintf(format, t.wholeJobs(jobs))
	}
	return ""
}
