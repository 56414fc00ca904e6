package page

import (
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/sim"
)

// filter is words, all of which a job must have. Case does not matter.
type filter string

func (f filter) apply(jobs []*sim.Job) []*sim.Job {
	words := strings.Fields(strings.ToLower(string(f)))
	if len(words) == 0 {
		return jobs
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(job *sim.Job) bool {
		facts := strings.ToLower(strings.Join([]string{job.ID, job.Name, job.User, job.Account, job.Partition, string(job.State), job.Reason}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(facts, word) })
	})
}

type seekArgs struct {
	gaze
	ID string `json:"id"`
}

// sought is what to look at, to see a job. Missing says why there is nothing.
type sought struct {
	Gaze    map[string]any `json:"gaze"`
	Missing string         `json:"missing"`
}

// seek finds a job anywhere in the run. The moment stays if the job is in the queue then, and goes
// to the middle of its wait if not.
func seek(c *call, args seekArgs) (sought, error) {
	r, err := c.opened()
	if err != nil {
		return sought{}, err
	}
	id := strings.TrimSpace(args.ID)
	jobs := r.replay.Final().Jobs
	i := slices.IndexFunc(jobs, func(job *sim.Job) bool {
		return job.ID == id || strings.HasPrefix(job.ID, id+"+") || strings.HasPrefix(job.ID, id+"_")
	})
	if i < 0 {
		return sought{Missing: fmt.Sprintf("This run has no job %.40s.", id)}, nil
	}
	job := jobs[i]
	if then := r.frame(args.Moment.in(r)).World.Jobs; i >= len(then) || !then[i].Active() {
		args.Moment = moment{Time: (job.Submit + max(min(job.Start, job.Left, r.end), job.Submit)) / 2}
	}
	args.Selected, args.Zoom = job.ID, nil
	frame, drawn := r.draw(args.gaze)
	return sought{Gaze: map[string]any{"moment": args.Moment, "selected": job.ID, "zoom": drawn.CloseUp(frame.World, i)}}, nil
}
