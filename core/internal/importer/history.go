package importer

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
)

// replayable keeps the jobs of a history that say when they came, in that order.
func (p *paste) replayable(jobs []*job) []*job {
	jobs = slices.DeleteFunc(jobs, func(j *job) bool {
		if j.submitted == 0 {
			p.setback(j.at.errorf("job %s has no time of submission", j.name()))
		}
		return j.submitted == 0
	})
	for _, j := range jobs {
		// Older releases give a job that never ran the time of its cancelling as its start.
		if j.state == pending || (j.hosts == nil && j.started == j.ended && strings.HasPrefix(strings.ToUpper(j.values[jobState]), "CA")) {
			j.started = 0
		}
		if j.started != 0 && j.used == absent && j.ended != 0 {
			j.used = clock.Time(max(j.ended-j.started, 0))
		} else if j.started != 0 && j.ended == 0 && j.state == over {
			j.ended = j.started + int64(max(j.used, 0))
		}
	}
	slices.SortStableFunc(jobs, func(a, b *job) int {
		return cmp.Or(cmp.Compare(a.submitted, b.submitted), a.id.number-b.id.number, a.id.task-b.id.task, a.id.component-b.id.component)
	})
	return jobs
}

func (p *paste) settleHistory(d *draft, jobs []*job) {
	d.start, d.knowsClock = jobs[0].submitted-jobs[0].submitted%60, true
	d.now = d.start
	for _, j := range jobs {
		p.settleLimit(d, j)
		if j.cpus == 0 {
			j.exclusive = j.nodes > 0
			p.note(Assumed, "jobs whose CPUs are not shown take their nodes whole, or else one CPU. `%s` would settle it.", d.source())
		}
		if j.state != over {
			p.note(Assumed, "jobs that had not ended run to their time limits.")
		}
	}
	p.note(Assumed, "the cluster is empty when the history begins, and no node fails. The model chooses each start and its nodes.")
}

// addHistory submits each job as it came. The tasks of an array that fared alike are one event.
func (p *paste) addHistory(d *draft, jobs []*job) {
	components := map[int][]*job{}
	for _, j := range jobs {
		if j.id.component != absent {
			components[j.id.number] = append(components[j.id.number], j)
		}
	}
	for _, j := range jobs {
		parts := []*job{j}
		if all := components[j.id.number]; j.id.component != absent {
			slices.SortFunc(all, func(a, b *job) int { return a.id.component - b.id.component })
			if len(all) > 1 && all[len(all)-1].id.component == len(all)-1 {
				parts = all
			} else {
				p.note(Assumed, "job %s stands alone, as job %d, since the other components of its hetjob are missing.", j.name(), j.id.number+j.id.component)
				j.id = jobID{j.id.number + j.id.component, absent, absent}
			}
		}
		if parts[0] == j {
			p.replay(d, parts)
		}
	}
}

func (p *paste) replay(d *draft, parts []*job) {
	j := parts[0]
	e := event{from: &j.at, at: d.since(j.submitted), id: j.id.number, user: j.user}
	words := options{"sbatch"}
	for i, part := range parts {
		if i > 0 {
			words = append(words, ":")
		}
		words = append(words, p.request(d, part)...)
		if part.started != 0 && part.state == over {
			e.runs = append(e.runs, max(part.used, clock.Second))
		}
		if i == 0 && j.eligible > j.submitted+60 {
			words.add("--begin=", formatDate(j.eligible))
			p.note(Assumed, "a job that became eligible late, as after a dependency or a hold, may begin at that very time.")
		}
	}
	if len(e.runs) != len(parts) {
		e.runs = nil
	}
	words.add("--array=", formatTasks(j.tasks))
	e.do = scenario.Command(words...)
	if j.started != 0 {
		e.waited = new(clock.Time(max(j.started-j.submitted, 0)))
	}
	if state := strings.ToUpper(j.values[jobState]); strings.HasPrefix(state, "F") || strings.HasPrefix(state, "OUT_OF") {
		e.exit = min(max(count(j.values[exitCode]), 1), 255)
	}
	d.add(e)
	if j.started == 0 && j.state == over {
		id := j.name()
		if len(parts) > 1 {
			id = itoa(j.id.number)
		}
		d.add(event{from: &j.at, at: d.since(max(j.ended, j.submitted)), user: j.user, do: "scancel " + id})
	}
}
