// Package narrate puts the record of decisions into plain sentences.
package narrate

import (
	"fmt"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// A phrasebook has a scheduler's sentence for each of its causes.
type phrasebook map[sim.Cause]func(telling) string

var phrasebooks = []phrasebook{slurmPassPhrases, slurmBackfillPhrases, slurmEventPhrases, mauiPhrases, textbookPhrases}

// telling is one step, with the world as that step left it.
type telling struct {
	sim.Step
	w *sim.World
}

// Sentence says what a step did. The world is as that step left it.
func Sentence(w *sim.World, step sim.Step) string {
	t := telling{step, w}
	for _, book := range phrasebooks {
		if say, ok := book[step.Cause]; ok {
			return Capital(say(t))
		}
	}
	return Capital(t.event())
}

// event is the sentence for a step that needs no cause, and is the same under every scheduler.
func (t telling) event() string {
	switch t.Kind {
	case sim.Submitted:
		return t.submitted()
	case sim.Typed:
		return fmt.Sprintf("The command “%s” is typed by %s.", t.Text, t.Name)
	case sim.Refused:
		return fmt.Sprintf("The command “%s” is refused: %s.", t.Text, strings.TrimSuffix(t.Name[strings.LastIndex(t.Name, "\n")+1:], "."))
	case sim.Ended:
		return t.ended()
	case sim.Examined:
		return fmt.Sprintf("It is the turn of %s, which wants %s.", t.who(), t.request(t.job()))
	}
	return string(t.Cause)
}

func (t telling) submitted() string {
	job := t.job()
	switch {
	case job.Leader != sim.NoJob:
		return fmt.Sprintf("User %s submits %s, whose parts, %s, must all start together.", job.User, t.hetjob(), t.jobs(t.components()))
	case len(t.Jobs) > 1:
		return fmt.Sprintf("User %s submits an array of %d tasks, each of which wants %s.", job.User, len(t.Jobs), t.request(job))
	}
	return fmt.Sprintf("User %s submits %s, which wants %s.", job.User, t.who(), t.request(job))
}

func (t telling) components() (jobs []int) {
	for _, component := range t.w.Hetjob(t.job()) {
		jobs = append(jobs, component.Index)
	}
	return jobs
}

func (t telling) ended() string {
	job := t.job()
	if job.Start == clock.Never {
		if job.State == sim.Deadline {
			return fmt.Sprintf("%s can no longer finish by its deadline, and is removed.", t.who())
		}
		return fmt.Sprintf("%s is cancelled before it has started.", t.who())
	}
	ran := job.End - job.Start
	how := map[sim.State]string{
		sim.Completed: "finishes", sim.Failed: "fails", sim.Cancelled: "is cancelled", sim.TimedOut: "runs out of time and is killed",
		sim.Preempted: "is preempted", sim.NodeFail: "is lost with its node",
	}[job.State]
	early := ""
	if job.Limit != clock.Never && ran < job.Limit {
		early = fmt.Sprintf(", %s before its limit", (job.Limit - ran).Words())
	}
	return fmt.Sprintf("%s %s after %s%s.", t.who(), how, ran.Words(), early)
}
