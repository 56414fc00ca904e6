package narrate

import (
	"fmt"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/text"
	"whywait/core/internal/textbook"
)

var textbookPhrases = phrasebook{
	textbook.Queued: func(t telling) string {
		return fmt.Sprintf("User %s submits %s, which wants %s.", t.job().User, t.who(), t.procsWanted())
	},
	textbook.Ignored: func(t telling) string {
		return fmt.Sprintf("The command “%s” changes nothing under this scheduler.", t.Text)
	},

	textbook.PassBegins: func(t telling) string {
		return fmt.Sprintf("The scheduler takes the queue in order of arrival, %s, with %s.", t.jobs(t.Jobs), idle(t.Have))
	},
	textbook.HeadFits: func(t telling) string {
		return fmt.Sprintf("%s is first in line and fits, so it starts on %s.", t.who(), t.nodes(t.Nodes))
	},
	textbook.TooWide: func(t telling) string {
		place := " cannot slip ahead"
		if t.By == sim.Main {
			place = " is first in line, but must wait"
		}
		return fmt.Sprintf("%s%s: it needs %s, with %s.", t.who(), place, text.Count(t.Want, "processor"), idle(t.Have))
	},
	textbook.PassEnds: func(t telling) string {
		switch {
		case len(t.Blockers) == 0:
			return "The queue is empty."
		case len(t.Jobs) == 0:
			return fmt.Sprintf("Nobody is waiting behind %s.", t.jobs(t.jobsInTheWay()))
		}
		return fmt.Sprintf("First come, first served stops at %s, with %s behind it.", t.jobs(t.jobsInTheWay()), t.jobs(t.Jobs))
	},

	textbook.BackfillBegins: func(t telling) string {
		return fmt.Sprintf("Backfill begins with %s, and must not delay %s.", idle(t.Have), t.named(t.Jobs[0]))
	},
	textbook.ShadowTime: func(t telling) string {
		over := "none"
		if t.Have > 0 {
			over = fmt.Sprint(t.Have)
		}
		return fmt.Sprintf("By the running jobs' limits, %s will have its %s at %s, with %s left over, so it is promised that start.",
			t.who(), text.Count(t.job().CPUs, "processor"), t.at(t.At), over)
	},
	textbook.EndsInTime: func(t telling) string {
		return fmt.Sprintf("%s slips ahead onto %s, since it will be gone by %s, in time for %s.", t.who(), t.nodes(t.Nodes), t.at(t.Until), t.promised())
	},
	textbook.UsesExtra: func(t telling) string {
		return fmt.Sprintf("%s slips ahead onto %s, since it takes only processors that %s will leave over.", t.who(), t.nodes(t.Nodes), t.promised())
	},
	textbook.WouldDelay: func(t telling) string {
		return fmt.Sprintf("%s would fit now, but it may run until %s, and %s needs those processors at %s.",
			t.who(), t.at(t.Until), t.named(t.Blockers[0].Job), t.at(t.Blockers[0].From))
	},
	textbook.BackfillEnds: func(t telling) string {
		return fmt.Sprintf("Backfill ends, with %s waiting and %s.", text.Count(t.Want, "job"), idle(t.Have))
	},

	textbook.SlotSought: func(t telling) string {
		return fmt.Sprintf("The scheduler looks for the earliest slot for %s that breaks no promise.", t.jobs(t.Jobs))
	},
	textbook.SlotsRevised: func(t telling) string {
		return fmt.Sprintf("There may be room sooner now, so the scheduler tries to move %s forward.", t.jobs(t.Jobs))
	},
	textbook.SlotGiven: func(t telling) string {
		if t.At <= t.w.Now {
			return fmt.Sprintf("%s has a slot at once: %s can be spared until %s.", t.who(), text.Count(t.job().CPUs, "processor"), t.at(t.Until))
		}
		return fmt.Sprintf("%s is promised a start at %s, the first time that there is room for %s.", t.who(), t.at(t.At), t.procsWanted())
	},
	textbook.SlotMoved: func(t telling) string {
		return fmt.Sprintf("%s moves forward by %s, and will start %s.", t.who(), clock.Time(t.Have).Words(), t.when(t.At))
	},
	textbook.SlotKept: func(t telling) string {
		return fmt.Sprintf("%s finds no earlier slot, and will still start %s.", t.who(), t.when(t.At))
	},
	textbook.SlotIsNow: func(t telling) string {
		if t.By == sim.Backfill {
			return fmt.Sprintf("%s starts on %s, ahead of jobs that came before it, and breaks no promise.", t.who(), t.nodes(t.Nodes))
		}
		return fmt.Sprintf("The slot of %s has come, so it starts on %s.", t.who(), t.nodes(t.Nodes))
	},
	textbook.SlotsStand: func(t telling) string {
		if t.Want == 0 {
			return "The queue is empty."
		}
		return fmt.Sprintf("That leaves %s waiting, %s a promised start, and %s.", text.Count(t.Want, "job"), text.Plural(t.Want, "with", "each with"), idle(t.Have))
	},
}

func idle(processors int64) string {
	if processors == 0 {
		return "no processor idle"
	}
	return text.Count(processors, "processor") + " idle"
}

// promised names the one job that EASY protects.
func (t telling) promised() string { return t.named(t.w.Plans[0].Job) }
