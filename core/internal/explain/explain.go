// Package explain says why a job waits, and what would start it sooner.
//
// A Review (review.go) has the scheduler go through its queue once, on a copy, and keeps the record.
// A job's steps there, with the scheduler's diagnosis of it, are put into sentences (causes.go,
// obstacles.go). An Inquiry adds what takes time: the job's past (story.go), and forecasts without
// and with each change (search.go).
package explain

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/reason"
	"whywait/core/internal/scenario"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
)

// The verdicts.
const (
	Wait    = "wait"    // it will start, and no change of the user's that was tried starts it sooner
	Change  = "change"  // it will start, and the user can make that sooner
	Never   = "never"   // as things stand it will not start
	Unknown = "unknown" // a snapshot shows it pending for a cause that the files do not hold
)

// Explanation is all that is known of one job's wait. Times are seconds since time 0.
type Explanation struct {
	ID         string `json:"id"`
	At         int64  `json:"at_s"`
	State      string `json:"state"`
	Reason     string `json:"reason"`
	ReasonCode string `json:"reason_code"` // of its page in the reference, if it has one

	Verdict       string  `json:"verdict"`
	Headline      string  `json:"headline"` // the verdict in a few words
	Summary       string  `json:"summary"`
	ForecastStart *int64  `json:"forecast_start_s"`
	Beside        *Beside `json:"snapshot"` // nil unless a snapshot shows the job pending at this moment

	Causes    []string   `json:"causes"` // the gravest first
	Blockers  []Blocker  `json:"blockers"`
	Line      *Line      `json:"line"`
	IdleNodes []IdleNode `json:"idle_nodes"` // why this job may not have each
	Story     []Chapter  `json:"story"`

	Remedies   []Remedy    `json:"remedies"`
	Safeguards []Safeguard `json:"safeguards"`
	Tried      string      `json:"tried"` // what the search covered, and on what terms
	Reply      string      `json:"reply"` // for a ticket, with no other user's name
	Notes      []string    `json:"notes"`
}

// Blocker is one thing in a job's way.
type Blocker struct {
	Kind  string   `json:"kind"`
	ID    string   `json:"id"` // a job's, or else a name
	Nodes []string `json:"nodes"`
}

// Inquiry is an explanation in the making. It begins with the causes, and Work adds the rest.
type Inquiry struct {
	Explanation
	*dossier
	file   *scenario.Scenario
	replay *sim.Replay

	forecast clock.Time
	pace     pace
}

// Open begins to explain a job, at the moment of a review of the replay.
func Open(file *scenario.Scenario, replay *sim.Replay, review *Review, id string) (*Inquiry, error) {
	job := find(review.w, id)
	if job == nil {
		return nil, fmt.Errorf("there is no job %s at %s", id, review.w.Now)
	}
	q := &Inquiry{dossier: review.dossier(job), file: file, replay: replay, forecast: clock.Never}
	q.Explanation = Explanation{
		ID: job.ID, At: int64(q.w.Now), State: string(job.State), Reason: job.Reason, Notes: append([]string{}, q.w.Notes...),
		IdleNodes: []IdleNode{}, Story: []Chapter{}, Remedies: []Remedy{}, Safeguards: []Safeguard{},
	}
	if job.State == sim.Pending {
		q.Line, q.IdleNodes = q.line(), q.idleNodes()
		if found, _ := reason.Find(job.Reason); len(found) > 0 {
			q.ReasonCode = found[0].Code
		}
	}
	q.setCauses()
	return q, nil
}

// find is the job with that id. The number of a hetjob or an array stands for its first part that waits.
func find(w *sim.World, id string) (found *sim.Job) {
	for _, job := range w.Jobs {
		if job.ID == id {
			return job
		}
		if rest, ok := strings.CutPrefix(job.ID, id); ok && strings.ContainsAny(rest[:1], "+_") {
			if found == nil || (found.State != sim.Pending && job.State == sim.Pending) {
				found = job
			}
		}
	}
	return found
}

func (q *Inquiry) setCauses() {
	findings := q.findings(q.wording(false))
	q.Causes, q.Blockers, q.Summary = []string{}, []Blocker{}, gist(findings)
	for _, f := range findings {
		if q.job.State == sim.Pending {
			q.Causes = append(q.Causes, f.text)
		}
	}
	for _, b := range blockersOf(findings) {
		blocker := Blocker{Kind: string(b.Kind), ID: b.Name, Nodes: []string{}}
		if b.Job != sim.NoJob {
			blocker.ID = q.w.Jobs[b.Job].ID
		}
		for _, node := range b.Nodes {
			blocker.Nodes = append(blocker.Nodes, q.w.Nodes[node].Name)
		}
		q.Blockers = append(q.Blockers, blocker)
	}
}

// Work completes the explanation. It yields the share that is done, often enough to be interrupted.
func (q *Inquiry) Work() iter.Seq[float64] {
	return func(yield func(float64) bool) {
		q.pace = newPace(q.w, yield)
		q.tellStory()
		q.setCauses()
		switch {
		case q.job.State != sim.Pending:
			q.forecast = q.job.Start
		case !q.job.Unexplained:
			before := q.pace.spent
			q.forecast = q.startIn(q.run.Forecast(), clock.Never)
			q.search(q.pace.spent - before)
		}
		if !q.pace.stopped {
			q.conclude()
		}
	}
}

// Finish does all the work at once.
func (q *Inquiry) Finish() Explanation {
	q.Work()(func(float64) bool { return true })
	return q.Explanation
}

func (q *Inquiry) conclude() {
	q.ForecastStart, q.Beside = clock.OrNull(q.forecast), q.beside()
	byUser := slices.ContainsFunc(q.Remedies, func(r Remedy) bool { return r.Who == user })
	switch waits := q.job.State == sim.Pending; {
	case waits && q.job.Unexplained:
		q.Verdict, q.Headline = Unknown, "The files do not say why"
	case !waits && q.forecast == clock.Never:
		q.Verdict, q.Headline = Never, "It never started"
	case !waits:
		q.Verdict, q.Headline = Wait, "Its wait is over"
	case q.forecast == clock.Never && q.awaitsFailure():
		q.Verdict, q.Headline = Never, "It will start only if another job fails"
	case q.waitsOnAGuess():
		q.Verdict, q.Headline = Unknown, "The files do not say when its turn comes"
	case q.forecast == clock.Never:
		q.Verdict, q.Headline = Never, "As things stand, it will never start"
	case byUser:
		q.Verdict, q.Headline = Change, "It will start, and you can make that sooner"
	default:
		q.Verdict, q.Headline = Wait, "It will start: just wait"
	}
	if q.guesswork() != "" && q.Verdict != Never {
		q.Headline = strings.Replace(q.Headline, "It will", "It should", 1)
	}
	q.Summary = strings.TrimSpace(q.Summary+" "+q.outlook(q.Remedies)) + q.doubts()
	q.Reply = q.reply()
}

// awaitsFailure says that the job is to run if another fails, which no forecast assumes.
func (d *dossier) awaitsFailure() bool {
	return slices.ContainsFunc(d.Steps, func(s sim.Step) bool {
		return s.Cause == cause.Depends && s.Name == "afternotok" && s.Text == "Dependency"
	})
}

// outlook is the last sentence of the summary.
func (q *Inquiry) outlook(best []Remedy) string {
	if q.job.State != sim.Pending || q.job.Unexplained || q.waitsOnAGuess() {
		return ""
	}
	sentence := "It should start " + q.when(q.forecast)
	if q.forecast == clock.Never {
		sentence = "Waiting will not help"
		if q.awaitsFailure() {
			sentence = "If that job succeeds, waiting will not help"
		}
	}
	switch {
	case len(best) == 0 && q.imminent():
		return sentence + "."
	case len(best) == 0 && q.forecast == clock.Never:
		return sentence + ", and no change that you can make was found to start it."
	case len(best) == 0:
		return sentence + ", and no change that you can make was found to bring that forward."
	default:
		who := map[string]string{user: "you", admin: "an administrator were to"}[best[0].Who]
		return fmt.Sprintf("%s, but if %s %s, it starts %s.", sentence, who, best[0].change.What, q.when(clock.Time(best[0].Start)))
	}
}

// when is "at 13:00 (in 4 h)", rounded as one would say it.
func (r *Review) when(t clock.Time) string {
	wait, unit, at := t-r.w.Now, clock.Minute, "at"
	if wait <= clock.Minute {
		return "within a minute"
	}
	if wait >= clock.Day {
		unit = clock.Hour
	}
	if r.w.Calendar.Floor(t, clock.Day) > r.w.Now {
		at = "on"
	}
	return fmt.Sprintf("%s %s (in %s)", at, r.minute(t), ((wait + unit/2) / unit * unit).Words())
}

// minute is the wall clock without its seconds, which no forecast is good for.
func (r *Review) minute(t clock.Time) string { return r.At(r.w.Calendar.Floor(t, clock.Minute)) }

// merge makes one blocker of those that name the same thing.
func merge(blockers []sim.Blocker) (merged []sim.Blocker) {
	type identity struct {
		kind sim.BlockerKind
		job  int
		name string
	}
	places := map[identity]int{}
	for _, b := range blockers {
		id := identity{b.Kind, b.Job, b.Name}
		if i, known := places[id]; known {
			merged[i].Nodes, merged[i].From = union(merged[i].Nodes, b.Nodes), min(merged[i].From, b.From)
		} else {
			places[id], merged = len(merged), append(merged, b)
		}
	}
	return merged
}

func union[T cmp.Ordered](lists ...[]T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}
