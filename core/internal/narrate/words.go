package narrate

import (
	"fmt"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/order"
	"whywait/core/internal/sim"
	"whywait/core/internal/text"
)

// mostNamed is how many things a sentence lists before it counts the rest.
const mostNamed = 3

func (t telling) job() *sim.Job { return t.w.Jobs[t.Job] }

// who names the step's job.
func (t telling) who() string { return t.named(t.Job) }

func (t telling) named(job int) string { return "job " + t.w.Jobs[job].ID }

// hetjob names the hetjob of which the step's job is a component.
func (t telling) hetjob() string { return hetjobOf(t.job()) }

func hetjobOf(component *sim.Job) string {
	number, _, _ := strings.Cut(component.ID, "+")
	return "hetjob " + number
}

// jobs names several: "jobs 2, 3 and 4".
func (t telling) jobs(jobs []int) string {
	if len(jobs) == 1 {
		return t.named(jobs[0])
	}
	ids := make([]string, len(jobs))
	for i, job := range jobs {
		ids[i] = t.w.Jobs[job].ID
	}
	return "jobs " + Listed(ids, mostNamed+2)
}

// nodes names a few nodes one by one, and more as a host list or a count.
func (t telling) nodes(nodes []int) string {
	nodes = order.Union(nodes)
	if len(nodes) <= mostNamed {
		return Listed(cluster.Names(t.w.Nodes, nodes), mostNamed)
	}
	if len(nodes) == len(t.w.Nodes) {
		return "all " + text.Count(len(nodes), "node")
	}
	if list := t.w.HostList(nodes); len(list) <= 24 {
		return list
	}
	return text.Count(len(nodes), "node")
}

// at is the wall clock at a moment.
func (t telling) at(moment clock.Time) string { return t.w.Calendar.Say(moment, t.w.Now) }

// when is "now" or "at 09:15".
func (t telling) when(moment clock.Time) string {
	if moment <= t.w.Now {
		return "now"
	}
	return "at " + t.at(moment)
}

// request is what a job wants: "2 nodes for 30 min".
func (t telling) request(job *sim.Job) string {
	if job.Limit == clock.Never {
		return t.size(job) + " with no time limit"
	}
	return t.size(job) + " for " + job.Limit.Words()
}

func (t telling) size(job *sim.Job) string {
	switch nodes := text.Count(job.NodeCount, "node"); {
	case job.Whole:
		return nodes
	case job.NodeCount > 1:
		return text.Count(job.CPUs, "CPU") + " on " + nodes
	}
	return text.Count(job.CPUs, "CPU")
}

// Listed is "a, b and c", or "a, b and 7 more" if there are more than most.
func Listed(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Capital begins a sentence, which must not itself begin with a user's or a node's name.
func Capital(sentence string) string {
	if sentence == "" {
		return ""
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}
