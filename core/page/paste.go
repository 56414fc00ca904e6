package page

import (
	"errors"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/measure"
	"whywait/core/internal/sim"
)

// longSnapshot is how many jobs a real queue may have for the page to play it to its end.
const longSnapshot = 1000

// isLongSnapshot says that enough of a long queue has been played. Who pasted it asks about its
// moment, and would otherwise wait for weeks of its future.
func (r *run) isLongSnapshot() bool {
	w := r.replay.Final()
	return r.file.Snapshot != nil && len(w.Jobs) > longSnapshot && w.Now > r.file.Now
}

type findArgs struct {
	Query string `json:"query"`
}

// found is the jobs that someone may be asking about, those that wait first.
type found struct {
	Jobs []candidate `json:"jobs"`
	More int         `json:"more"`
}

type candidate struct {
	ID     string `json:"id"`
	User   string `json:"user"`
	Name   string `json:"name"`
	Reason string `json:"reason"` // empty unless a snapshot shows it pending
	State  string `json:"state"`  // in a snapshot
	Moment moment `json:"moment"` // at which to ask
}

const maxFound = 8

// findJobs looks jobs up by the beginning of their id, user or name.
func findJobs(c *call, args findArgs) (found, error) {
	r, err := c.opened()
	if err != nil {
		return found{}, err
	}
	query, answer := strings.ToLower(strings.TrimSpace(args.Query)), found{Jobs: []candidate{}}
	matches := func(s string) bool { return strings.HasPrefix(strings.ToLower(s), query) }
	var exact, waiting, others []*sim.Job
	for _, job := range r.replay.Final().Jobs {
		switch {
		case job.StandIn || (!matches(job.ID) && !matches(job.User) && !matches(job.Name)):
		case job.ID == query:
			exact = append(exact, job)
		case job.Seen != nil || job.Command > 0:
			waiting = append(waiting, job)
		default:
			others = append(others, job)
		}
	}
	for _, job := range append(append(exact, waiting...), others...) {
		if len(answer.Jobs) == maxFound {
			answer.More++
			continue
		}
		one, at := candidate{ID: job.ID, User: job.User, Name: job.Name}, r.file.Now
		switch {
		case job.Seen != nil:
			one.State, one.Reason = string(sim.Pending), job.Seen.Reason
		case job.Command < 0:
			one.State = string(sim.Running)
		default:
			// A minute after it came, both schedulers have seen it.
			submitted := r.file.Timeline[job.Command-1].At
			at = max(submitted, min(submitted+clock.Minute, job.Start-1, r.end))
		}
		one.Moment = momentOf(sim.Moment{Time: at, Step: sim.AllSteps})
		answer.Jobs = append(answer.Jobs, one)
	}
	return answer, nil
}

// realWaits is how a history's run compares with what happened.
type realWaits struct {
	Summary string      `json:"summary"`
	Rows    [][3]string `json:"rows"`   // what, real, simulated
	Points  [][2]int64  `json:"points"` // real and simulated seconds, of a sample of the jobs
}

const maxPoints = 1500

func waits(c *call, _ struct{}) (*realWaits, error) {
	r, err := c.opened()
	if err != nil {
		return nil, err
	}
	w := measure.WaitsOf(r.replay.Final(), r.file.Timeline)
	if w == nil {
		return nil, errors.New("no job of this history started, so it has no waits to compare")
	}
	row := func(name string, there, here int64) [3]string {
		return [3]string{name, roughly(clock.Time(there)), roughly(clock.Time(here))}
	}
	answer := &realWaits{Summary: w.Summary, Points: [][2]int64{}, Rows: [][3]string{
		row("Mean", w.Real.Mean, w.Simulated.Mean), row("Median", w.Real.Median, w.Simulated.Median),
		row("9 in 10 within", w.Real.P90, w.Simulated.P90), row("Longest", w.Real.Longest, w.Simulated.Longest),
	}}
	for i := 0; i < len(w.Pairs); i += 1 + len(w.Pairs)/maxPoints {
		answer.Points = append(answer.Points, [2]int64{w.Pairs[i].Real, w.Pairs[i].Simulated})
	}
	return answer, nil
}

func roughly(t clock.Time) string {
	if t >= clock.Hour {
		t = (t + 30) / clock.Minute * clock.Minute
	}
	return t.Words()
}
