package explain

import (
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/clock"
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
