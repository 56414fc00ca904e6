// Package cause names the rules behind the steps that Slurm's schedulers record. Each comment says
// which fields of the step the rule fills in.
package cause

import "whywait/core/internal/sim"

// Cycles begin and end.
const (
	PassRequested  sim.Cause = "pass-requested"
	PassAfterEnd   sim.Cause = "pass-after-end"
	PassPeriodic   sim.Cause = "pass-periodic"
	PassDone       sim.Cause = "pass-done"       // Have jobs were started
	PassCut        sim.Cause = "pass-cut"        // by the setting Name, at Want
	PassCutHetjob  sim.Cause = "pass-cut-hetjob" // by Job, a component in a blocked partition
	PassCutLicense sim.Cause = "pass-cut-license"

	CycleBegins    sim.Cause = "cycle-begins"
	CycleDone      sim.Cause = "cycle-done" // Have jobs were started and Want planned
	CycleCut       sim.Cause = "cycle-cut"  // by the setting Name, at Want
	CyclePauses    sim.Cause = "cycle-pauses"
	CycleGoesOn    sim.Cause = "cycle-goes-on"   // Name is bf_continue if it took that
	CycleAbandoned sim.Cause = "cycle-abandoned" // for a change to Text
	CycleResumes   sim.Cause = "cycle-resumes"   // and skips Jobs
)

// A job starts.
const (
	InTurn       sim.Cause = "in-turn"
	OnTheSpot    sim.Cause = "on-the-spot"
	Backfilled   sim.Cause = "backfilled" // ahead of Jobs; Next is when a plan needs its nodes, or Never
	HetjobStarts sim.Cause = "hetjob-starts"
)

// A job is tried, and does not fit. Blockers has every node that is out; Want and Have count nodes.
const (
	Busy        sim.Cause = "busy"        // in the main pass; Name is what it then blocks, if anything
	Unavailable sim.Cause = "unavailable" // in the main pass
	Maintenance sim.Cause = "maintenance" // the reservation Name takes every node that it could use
	NoRoom      sim.Cause = "no-room"     // in backfill
	Preempts    sim.Cause = "preempts"    // Jobs
)

// A job is planned.
const (
	Promised       sim.Cause = "promised"
	PromisedNow    sim.Cause = "promised-now"    // a component that fits now, and waits for the others
	PromisedWith   sim.Cause = "promised-with"   // a component held back to the start of those before it
	PromisedAnyway sim.Cause = "promised-anyway" // though a limit or a preemption keeps it from starting
)

// A job is left waiting. Jobs lists all that one step speaks for.
const (
	Ineligible     sim.Cause = "ineligible"       // Text is the reason
	KeptBySnapshot sim.Cause = "kept-by-snapshot" // it could start, but the real Slurm showed it pending
	ForBackfill    sim.Cause = "for-backfill"
	Behind         sim.Cause = "behind"      // the blocker, in Name
	OverQuota      sim.Cause = "over-quota"  // the setting Name, at Want
	OverLimit      sim.Cause = "over-limit"  // Name, with the reason Text; Have is in use, and it wants Want
	NoLicenses     sim.Cause = "no-licenses" // Name; it wants Want, and Have are free
	GivenUp        sim.Cause = "given-up"
	BeyondWindow   sim.Cause = "beyond-window"
	MayNotReserve  sim.Cause = "may-not-reserve" // by the setting Name
	AfterComponent sim.Cause = "after-component" // an earlier one has no start within the window
	Deadlock       sim.Cause = "deadlock"
	TableFull      sim.Cause = "table-full"
	HetjobWaits    sim.Cause = "hetjob-waits"   // for Job, until At; Blockers are the promises kept meanwhile
	HetjobReplans  sim.Cause = "hetjob-replans" // from At
)

// A diagnosis finds these, where the record of a cycle only says that a job is left out.
const (
	Held       sim.Cause = "held"        // Text is the reason
	Depends    sim.Cause = "depends"     // on the blockers, by the type Name; Text is the reason
	Throttled  sim.Cause = "throttled"   // Want tasks may run at once
	TooEarly   sim.Cause = "too-early"   // until At
	Unreserved sim.Cause = "unreserved"  // the reservation Name is not open before At
	Misfit     sim.Cause = "misfit"      // in the partition Name, with the reason Text; it wants Want, and the bound is Have
	NoBackfill sim.Cause = "no-backfill" // by the setting Name
)

// Other things happen.
const (
	Preempted         sim.Cause = "preempted"
	NodeFailed        sim.Cause = "node-failed"
	RequeuedByHand    sim.Cause = "requeued-by-hand"
	HetjobFailed      sim.Cause = "hetjob-failed"
	ReservationBegins sim.Cause = "reservation-begins" // Name
	ReservationEnds   sim.Cause = "reservation-ends"
	Reordered         sim.Cause = "reordered" // new priorities put Job ahead of Jobs
)
