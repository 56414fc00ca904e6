package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/narrate"
	"whywait/core/internal/order"
	"whywait/core/internal/scenario"
	"whywait/core/internal/sim"
)

// Who may apply a remedy.
const (
	user  = "user"
	admin = "admin"
)

// Remedy is a change that was tried on a copy, and started the job sooner.
type Remedy struct {
	Summary string   `json:"summary"`
	Who     string   `json:"who"`
	Do      []string `json:"do,omitempty"`
	Set     []string `json:"set,omitempty"`
	Start   int64    `json:"start_s"`
	Warning string   `json:"warning,omitempty"`

	change  sim.Change
	topic   sim.Topic
	drastic bool // it leaves a tenth or less of what the job asked for
}

// Safeguard is a setting that starts the job no sooner in the forecast, but under which the scheduler
// keeps nodes for it, so that later jobs cannot delay it.
type Safeguard struct {
	Summary string   `json:"summary"`
	Set     []string `json:"set"`
}

// worthwhile is the least gain that counts. Any command prompts a round, which alone may gain seconds.
const worthwhile = clock.Minute

var warnings = map[sim.Topic]string{
	sim.OfTime:       "A job is killed when it reaches its limit, so do this only if the work fits. Once the job is running, you cannot raise the limit again.",
	sim.OfSize:       "The same work may then take longer, and the script must not count on the old size.",
	sim.OfMemory:     "A job that uses more memory than it asked for may be killed.",
	sim.OfPlace:      "Your site may keep that for some groups or purposes, and other prices or preemption may apply there.",
	sim.OfConstraint: "Do this only if the job really can run on the other nodes.",
	sim.OfDependency: "The job then runs without the results that it was waiting for.",
}

// startIn plays a forecast, and gives the job's start. That is Never if it is later than by.
func (q *Inquiry) startIn(run *sim.Sim, by clock.Time) clock.Time {
	job := run.World.Jobs[q.job.Index]
	run.World.Hurried = true
	for !run.Over() && (job.State == sim.Pending || (q.Preempts && job.Active())) {
		if (job.State == sim.Pending && run.Next() > by) || len(run.World.Refused) > len(q.w.Refused) || !q.pace.spend() {
			return clock.Never
		}
		run.Advance()
	}
	if len(run.World.Refused) > len(q.w.Refused) {
		return clock.Never
	}
	return job.Start
}

// Forecast is the future as it stands, or under a remedy. Nothing has happened in it yet.
func (q *Inquiry) Forecast(remedy *Remedy) (*sim.Sim, error) {
	if remedy == nil {
		return q.run.Forecast(), nil
	}
	events := make([]scenario.Event, len(remedy.Do))
	for i, command := range remedy.Do {
		events[i] = scenario.Event{At: q.w.Now + 1, User: map[string]string{user: q.job.User, admin: "root"}[remedy.Who]}
		if err := events[i].SetCommand(command); err != nil {
			return nil, err
		}
	}
	run := q.run.Forecast(events...)
	if remedy.Set == nil {
		return run, nil
	}
	file := *q.file
	file.Settings = slices.Concat(file.Settings, remedy.Set)
	return run, run.Scheduler.(sim.Advisor).Reconfigure(&file)
}

// try runs an option at an amount. The remedy is nil unless the job then starts by that time.
func (q *Inquiry) try(option sim.Option, amount int64, by clock.Time) *Remedy {
	if !q.pace.spend() {
		return nil
	}
	r := proposal(option, amount)
	run, err := q.Forecast(r)
	if err != nil {
		return nil
	}
	start := q.startIn(run, by)
	if start > by || start == clock.Never {
		return nil
	}
	r.Start = int64(start)
	r.Summary = fmt.Sprintf("%s, and it starts %s.", narrate.Capital(r.change.What), q.when(start))
	return r
}

func proposal(option sim.Option, amount int64) *Remedy {
	change := option.Change(amount)
	r := &Remedy{Who: user, Do: change.Do, Set: change.Set, Warning: warnings[option.Topic], change: change, topic: option.Topic}
	if option.Admin {
		r.Who = admin
	}
	r.drastic = option.Most > 0 && amount*10 <= option.Most
	return r
}

// imminent says that the job starts so soon that nothing is worth trying.
func (q *Inquiry) imminent() bool { return q.forecast <= q.w.Now+worthwhile }

// search tries every option. Work is what the plain forecast took.
func (q *Inquiry) search(work int64) {
	if q.imminent() {
		return
	}
	options := slices.DeleteFunc(q.advisor().Options(q.job.Index, q.allSteps()), func(o sim.Option) bool {
		return o.Topic == sim.OfDependency && q.forecast != clock.Never // one that will be met is there for a purpose
	})
	q.pace.ration(len(options), work, func(i int) {
		if !q.pursue(options[i]) && options[i].Topic == sim.OfSetting {
			q.safeguard(options[i])
		}
	})
	if len(q.Remedies) == 0 && q.forecast == clock.Never {
		combined := afterUnlocking(options)
		q.pace.ration(len(combined), work, func(i int) { q.pursue(combined[i]) })
	}
	minute := func(r Remedy) int64 { return (r.Start - q.At) / 60 }
	order.Stable(q.Remedies, func(a, b Remedy) int {
		return cmp.Or(cmp.Compare(a.reluctance(), b.reluctance()), cmp.Compare(minute(a), minute(b)))
	})
	q.Tried = q.tried(options)
}

func (q *Inquiry) tried(options []sim.Option) (sentences string) {
	var topics []string
	for _, option := range options {
		if !slices.Contains(topics, string(option.Topic)) {
			topics = append(topics, string(option.Topic))
		}
	}
	if topics != nil {
		sentences = "Tried on a copy of the cluster: " + narrate.Listed(topics, len(topics)) + ". "
	}
	if q.pace.cutShort {
		sentences += "Some of those runs were too long to finish, so there may be a better remedy. "
	}
	return sentences + "Forecasts assume that nothing more is submitted, and that every job runs to its time limit."
}

func (r *Remedy) reluctance() int {
	switch {
	case r.Who == admin:
		return 2
	case r.drastic:
		return 1
	}
	return 0
}

// pursue adds the remedies that an option gives, and says whether there are any. For one with an
// amount these are the largest that gives its soonest start, and then the largest for the next soonest.
func (q *Inquiry) pursue(option sim.Option) bool {
	const rungs = 2
	by, before := min(q.forecast-worthwhile, clock.Never), len(q.Remedies)
	for least := option.Least; least <= option.Most && len(q.Remedies) < before+rungs; least++ {
		best := q.try(option, least, by)
		// Too little can be as impossible as too much, where a partition or a QOS has a minimum.
		for best == nil && q.forecast == clock.Never && len(q.Remedies) == before && least < option.Most {
			least = min(2*least, option.Most)
			best = q.try(option, least, by)
		}
		if best == nil {
			break
		}
		asSoon := min(clock.Time(best.Start)+q.Round, by)
		for tooMuch := option.Most + 1; least+1 < tooMuch; {
			amount := (least + tooMuch) / 2
			if r := q.try(option, amount, asSoon); r != nil {
				least, best = amount, r
			} else {
				tooMuch = amount
			}
		}
		q.Remedies = append(q.Remedies, *best)
	}
	return len(q.Remedies) > before
}

// afterUnlocking is for a job that is stuck in several ways: each option, after all that lift a hold or a dependency.
func afterUnlocking(options []sim.Option) (combined []sim.Option) {
	var unlock sim.Change
	var whats []string
	byAdmin := false
	unlocks := func(o sim.Option) bool { return o.Topic == sim.OfHold || o.Topic == sim.OfDependency }
	for _, option := range options {
		if unlocks(option) {
			change := option.Change(0)
			unlock.Do, whats, byAdmin = append(unlock.Do, change.Do...), append(whats, change.What), byAdmin || option.Admin
		}
	}
	if len(whats) > 1 {
		combined = append(combined, sim.Command(sim.OfDependency, byAdmin, strings.Join(whats, " and "), unlock.Do...))
	}
	for _, option := range options {
		if alone := option.Change; whats != nil && !unlocks(option) && option.Topic != sim.OfSetting {
			option.Admin, option.Change = option.Admin || byAdmin, func(amount int64) sim.Change {
				change := alone(amount)
				return sim.Change{What: change.What + " and " + strings.Join(whats, " and "), Do: slices.Concat(change.Do, unlock.Do)}
			}
			combined = append(combined, option)
		}
	}
	return combined
}

// safeguard keeps a setting under which a rehearsal gives the job the plan that it now lacks.
func (q *Inquiry) safeguard(option sim.Option) {
	r := proposal(option, 0)
	if run, err := q.Forecast(r); err == nil && !q.has(q.parts[0].steps, sim.Planned) && q.has(rehearse(run), sim.Planned) {
		summary := narrate.Capital(r.change.What) + ". It starts no sooner in this forecast, but it gets a plan, so that later jobs cannot delay it."
		q.Safeguards = append(q.Safeguards, Safeguard{summary, r.Set})
	}
}
