package narrate

import (
	"fmt"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
	"whywait/core/internal/text"
)

var slurmPassPhrases = phrasebook{
	cause.PassRequested: func(t telling) string { return t.passBegins("Something has changed, so the main scheduler") },
	cause.PassAfterEnd:  func(t telling) string { return t.passBegins("A job has ended, so the main scheduler") },
	cause.PassPeriodic:  func(t telling) string { return t.passBegins("On its regular round, the main scheduler") },
	cause.PassDone: func(t telling) string {
		return fmt.Sprintf("The main scheduler's pass ends, with %s started.", some(t.Have, "job"))
	},
	cause.PassCut: func(t telling) string {
		return fmt.Sprintf("The pass stops at %s=%d%s.", t.Name, t.Want, t.unreached())
	},
	cause.PassCutHetjob: func(t telling) string {
		return fmt.Sprintf("The pass stops at %s, a hetjob's component in a partition that is already blocked%s.", t.who(), t.unreached())
	},
	cause.PassCutLicense: func(t telling) string {
		return fmt.Sprintf("Under bf_licenses the pass stops at %s, which waits for licences%s.", t.who(), t.unreached())
	},
	cause.InTurn: func(t telling) string {
		return fmt.Sprintf("%s fits and its turn has come, so it starts on %s.", t.who(), t.nodes(t.Nodes))
	},
	cause.OnTheSpot: func(t telling) string {
		return fmt.Sprintf("%s is interactive and nothing outranks it, so it starts at once on %s.", t.who(), t.nodes(t.Nodes))
	},
	cause.Busy:        telling.mustWait,
	cause.Unavailable: telling.mustWait,
	cause.Maintenance: func(t telling) string {
		reservation := t.Blockers[0]
		switch {
		case reservation.From <= t.At:
			return fmt.Sprintf("%s cannot start %s: the reservation “%s” has the nodes that it needs until %s.", t.who(), t.when(t.At), t.Name, t.at(reservation.Until))
		case t.job().Limit == clock.Never:
			return fmt.Sprintf("%s cannot start %s: with no time limit it could run into the reservation “%s” at %s.", t.who(), t.when(t.At), t.Name, t.at(reservation.From))
		}
		return fmt.Sprintf("%s cannot start %s: its limit would let it run until %s, and the reservation “%s” takes the nodes at %s.",
			t.who(), t.when(t.At), t.at(t.Until), t.Name, t.at(reservation.From))
	},
	cause.Preempts: func(t telling) string {
		return fmt.Sprintf("%s finds no free nodes, so it preempts %s and waits for the room.", t.who(), t.jobs(t.Jobs))
	},
	cause.ForBackfill: func(t telling) string {
		return fmt.Sprintf("Only backfill can start a hetjob, so the main scheduler leaves %s waiting, and with %s everything behind in %s.",
			t.jobs(t.Jobs), text.Plural(len(t.Jobs), "it", "them"), t.Name)
	},
	cause.Behind: func(t telling) string {
		return fmt.Sprintf("%s %s not even tried, since the main scheduler lets nothing pass %s in %s.",
			t.jobs(t.Jobs), text.Plural(len(t.Jobs), "is", "are"), t.named(t.Blockers[0].Job), t.Name)
	},
	cause.OverQuota: func(t telling) string {
		return fmt.Sprintf("%s %s skipped, because %s=%d has been reached.", t.jobs(t.Jobs), text.Plural(len(t.Jobs), "is", "are"), t.Name, t.Want)
	},
	cause.KeptBySnapshot: func(t telling) string {
		return t.who() + " would fit now, but the real Slurm showed it pending. The files do not hold the cause, so it is kept waiting."
	},
	cause.Ineligible: func(t telling) string {
		return fmt.Sprintf("%s %s left out (%s), so no nodes are kept for %s.",
			t.jobs(t.Jobs), text.Plural(len(t.Jobs), "is", "are"), t.Text, text.Plural(len(t.Jobs), "it", "them"))
	},
	cause.OverLimit: func(t telling) string {
		return fmt.Sprintf("%s would break the limit %s%s, so it is passed over.", t.who(), t.Name, t.holders(", given what is used by %s"))
	},
	cause.NoLicenses: func(t telling) string {
		if t.Kind == sim.Rejected {
			return fmt.Sprintf("%s does not fit %s: the %s licences are taken until %s.", t.who(), t.when(t.At), t.Name, t.at(t.Next))
		}
		return fmt.Sprintf("%s wants %s of %s and finds %d free%s, so it is passed over.", t.who(), text.Count(t.Want, "licence"), t.Name, t.Have, t.holders(" beside %s"))
	},
}

var slurmBackfillPhrases = phrasebook{
	cause.CycleBegins: func(t telling) string {
		if len(t.Jobs) == 0 {
			return "A backfill cycle begins, with no job that is ready to be planned."
		}
		return fmt.Sprintf("A backfill cycle begins: it wipes its plan clean and takes %s%s.", t.jobs(t.Jobs), text.Plural(len(t.Jobs), "", " in turn"))
	},
	cause.NoRoom: func(t telling) string {
		return fmt.Sprintf("%s does not fit %s: %s.", t.who(), t.when(t.At), t.obstacles())
	},
	cause.Promised: func(t telling) string {
		return fmt.Sprintf("%s fits at %s, so %s promised to it from then, and no job behind may get in its way.", t.who(), t.at(t.At), t.nodesAre())
	},
	cause.PromisedNow: func(t telling) string {
		return fmt.Sprintf("%s fits now but must wait for the rest of %s, so %s promised to it from now until %s.", t.who(), t.hetjob(), t.nodesAre(), t.at(t.Until))
	},
	cause.PromisedWith: func(t telling) string {
		return fmt.Sprintf("%s is tried from %s, since %s cannot start sooner, and %s promised to it then.", t.who(), t.at(t.At), t.hetjob(), t.nodesAre())
	},
	cause.PromisedAnyway: func(t telling) string {
		return fmt.Sprintf("%s keeps its place all the same: %s promised to it from %s.", t.who(), t.nodesAre(), t.at(t.At))
	},
	cause.Backfilled: telling.backfilled,
	cause.HetjobStarts: func(t telling) string {
		return fmt.Sprintf("Every component of %s fits now, so %s starts on %s.", t.hetjob(), t.who(), t.nodes(t.Nodes))
	},
	cause.HetjobWaits: telling.hetjobWaits,
	cause.HetjobReplans: func(t telling) string {
		if t.At == clock.Never {
			return fmt.Sprintf("What-if: %s has no start as a whole, so its promises are withdrawn.", t.hetjob())
		}
		return fmt.Sprintf("What-if: %s cannot start before %s, so its promises are withdrawn and it is planned again from then.", t.hetjob(), t.at(t.At))
	},
	cause.GivenUp: func(t telling) string {
		if t.At == t.w.Now+t.w.Window {
			return fmt.Sprintf("Backfill finds no start for %s, and this release then shows the end of bf_window, %s, as if it were one.", t.who(), t.at(t.At))
		}
		return fmt.Sprintf("Backfill has no later time to try, so %s gets no plan and no nodes are kept for it.", t.who())
	},
	cause.BeyondWindow: func(t telling) string {
		return fmt.Sprintf("%s could start at %s, but that is beyond bf_window (%s), so no nodes are kept for it.", t.who(), t.at(t.At), t.w.Window.Words())
	},
	cause.MayNotReserve: func(t telling) string {
		return fmt.Sprintf("%s would have to wait, and under %s no nodes may be kept for it.", t.who(), t.Name)
	},
	cause.AfterComponent: func(t telling) string {
		return fmt.Sprintf("%s is skipped, because %s of the same hetjob has no start within bf_window.", t.who(), t.named(t.Blockers[0].Job))
	},
	cause.Deadlock: func(t telling) string {
		return fmt.Sprintf("%s gets no plan, since its hetjob and another would then wait for each other in two partitions.", t.who())
	},
	cause.TableFull: func(t telling) string {
		return fmt.Sprintf("%s could start at %s, but backfill's table is full, so no nodes are kept for it.", t.who(), t.at(t.At))
	},
	cause.CycleDone: func(t telling) string {
		return fmt.Sprintf("The cycle ends, with %s started and %s planned.", some(t.Have, "job"), some(t.Want, "job"))
	},
	cause.CycleCut: func(t telling) string {
		return fmt.Sprintf("The cycle stops at %s=%d%s.", t.Name, t.Want, t.unreached())
	},
	cause.CyclePauses: func(t telling) string {
		return fmt.Sprintf("After %g s of work the cycle pauses to let commands through, with %s still to look at.", float64(t.Want)/1000, text.Count(len(t.Jobs), "job"))
	},
	cause.CycleGoesOn: func(t telling) string {
		if t.Name != "" {
			return "Jobs changed in the pause, but with bf_continue the cycle goes on with its old queue and plan."
		}
		return "Nothing changed in the pause, so the cycle goes on."
	},
	cause.CycleAbandoned: func(t telling) string {
		return fmt.Sprintf("The cycle is abandoned, because %s changed in the pause%s.", t.Text, t.unreached())
	},
	cause.CycleResumes: func(t telling) string {
		if t.job().State != sim.Pending {
			return fmt.Sprintf("What-if: the last cycle stopped at %s, which has left the queue, so this one skips every job.", t.who())
		}
		return fmt.Sprintf("What-if: the cycle resumes after %s, so nothing is kept for the %s up to there.", t.who(), text.Count(len(t.Jobs), "job"))
	},
}

var slurmEventPhrases = phrasebook{
	cause.Preempted:      func(t telling) string { return t.requeued("is preempted") },
	cause.NodeFailed:     func(t telling) string { return t.requeued("loses a node") },
	cause.RequeuedByHand: func(t telling) string { return t.requeued("is stopped") },
	cause.HetjobFailed:   func(t telling) string { return t.requeued("cannot go on without the rest of its hetjob") },
	cause.ReservationBegins: func(t telling) string {
		return fmt.Sprintf("The reservation “%s” begins, and lasts until %s.", t.Name, t.at(t.Until))
	},
	cause.ReservationEnds: func(t telling) string { return fmt.Sprintf("The reservation “%s” ends.", t.Name) },
	cause.Reordered: func(t telling) string {
		return fmt.Sprintf("Priorities are worked out anew, and %s overtakes %s.", t.who(), t.jobs(t.Jobs))
	},
}

func (t telling) passBegins(who string) string {
	return fmt.Sprintf("%s looks at %s, for what can start right now.", who, t.jobs(t.Jobs))
}

// unreached ends a sentence with the jobs that a cycle never got to.
func (t telling) unreached() string {
	if len(t.Jobs) == 0 {
		return ""
	}
	return ", and never reaches " + t.jobs(t.Jobs)
}

func (t telling) mustWait() string {
	sentence := fmt.Sprintf("%s wants %s, but %s", t.who(), t.size(t.job()), t.obstacles())
	if t.Text != "" {
		return fmt.Sprintf("%s, so it waits at the head of %s.", sentence, t.Text)
	}
	return sentence + "."
}

func (t telling) backfilled() string {
	switch {
	case len(t.Jobs) == 0:
		return fmt.Sprintf("%s fits now, so backfill starts it on %s.", t.who(), t.nodes(t.Nodes))
	case t.Next == clock.Never:
		return fmt.Sprintf("%s is backfilled: it starts on %s, ahead of %s, and is in no plan's way.", t.who(), t.nodes(t.Nodes), t.jobs(t.Jobs))
	}
	return fmt.Sprintf("%s is backfilled: it starts on %s, ahead of %s, because it will be gone by %s and the plan needs nothing there before %s.",
		t.who(), t.nodes(t.Nodes), t.jobs(t.Jobs), t.at(t.Until), t.at(t.Next))
}

func (t telling) hetjobWaits() string {
	sentence := fmt.Sprintf("%s cannot start, since %s has no start in this cycle", t.hetjob(), t.who())
	if t.At != clock.Never {
		sentence = fmt.Sprintf("%s cannot start, since %s does not fit until %s", t.hetjob(), t.who(), t.at(t.At))
	}
	held := t.grouped()
	switch {
	case len(held) == 0:
		return sentence + "."
	case t.w.Jobs[held[0].jobs[0]].Leader == t.job().Leader:
		return fmt.Sprintf("%s; yet the promises to %s stand, so %s %s kept for nothing.",
			sentence, t.jobs(held[0].jobs), t.nodes(held[0].Nodes), text.Plural(len(held[0].Nodes), "was", "were"))
	}
	return fmt.Sprintf("%s: %s %s idle only because %s promised to %s, which cannot start either.", sentence, t.nodes(held[0].Nodes),
		text.Plural(len(held[0].Nodes), "stays", "stay"), text.Plural(len(held[0].Nodes), "it is", "they are"), t.jobs(held[0].jobs))
}

func (t telling) requeued(how string) string {
	return fmt.Sprintf("%s %s and goes back in the queue, where it must wait until %s.", t.who(), how, t.at(t.job().Expected))
}

// nodesAre is "n1 is" or "n1 and n2 are".
func (t telling) nodesAre() string {
	return t.nodes(t.Nodes) + text.Plural(len(t.Nodes), " is", " are")
}

// some is text.Count, but with "no" for 0.
func some(n int64, noun string) string {
	if n == 0 {
		return "no " + noun
	}
	return text.Count(n, noun)
}
