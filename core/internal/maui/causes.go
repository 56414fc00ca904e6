package maui

import "whywait/core/internal/sim"

// The causes of Maui's steps. Each comment gives the kind of step, and the fields that it fills.
const (
	// Outside the passes.
	Queued        sim.Cause = "maui.queued"        // Submitted
	QueuedHeld    sim.Cause = "maui.queued-held"   // Submitted: with qsub -h
	QueuedInParts sim.Cause = "maui.queued-parts"  // Submitted: held for want of ENABLEMULTIREQJOBS
	DeferralOver  sim.Cause = "maui.deferral-over" // Happened
	StandingMade  sim.Cause = "maui.standing-made" // Happened: Name, on Nodes from At to Until
	Sorted        sim.Cause = "maui.sorted"        // CycleBegan: Jobs, all that wait, by priority
	OverRunning   sim.Cause = "maui.over-running"  // Passed: limit Name of credential Text is Want; Have are in use
	OverSoft      sim.Cause = "maui.over-soft"     // Passed: the same, but within the hard limit
	OverIdle      sim.Cause = "maui.over-idle"     // Passed: MAXIJOB of credential Text is Want
	Defers        sim.Cause = "maui.defers"        // Passed: until Until, because of Blockers
	NotDeferred   sim.Cause = "maui.not-deferred"  // Passed: it would be, but DEFERTIME is 0
	HeldForGood   sim.Cause = "maui.held-for-good" // Passed: after Have deferrals
	Replans       sim.Cause = "maui.replans"       // Planned: a holder under RESERVATIONPOLICY HIGHEST
	LosesPlan     sim.Cause = "maui.loses-plan"    // Passed: as OverRunning, for a job that had a reservation

	OnHold sim.Cause = "maui.on-hold" // Passed, in a diagnosis: the hold Text lasts until Until, because of Blockers

	// The priority pass.
	PassBegins     sim.Cause = "maui.pass-begins"     // Surveyed: partition Name (empty if there is only one), with Jobs and Nodes
	Turn           sim.Cause = "maui.turn"            // Examined
	Starts         sim.Cause = "maui.starts"          // Started
	StartsReserved sim.Cause = "maui.starts-reserved" // Started: on a reservation for now
	StartsUnlisted sim.Cause = "maui.starts-unlisted" // Started: but RESDEPTH keeps it out of the calendar
	NoFit          sim.Cause = "maui.no-fit"          // Rejected: it finds Have of Want processors
	WentOver       sim.Cause = "maui.went-over"       // Rejected: as OverRunning, by a start in this pass
	Reserves       sim.Cause = "maui.reserves"        // Planned: number Have of the Want that the depth allows
	DepthSpent     sim.Cause = "maui.depth-spent"     // Passed: RESERVATIONDEPTH is Want; Blockers hold them
	NoReservations sim.Cause = "maui.no-reservations" // Passed: because of the setting Name
	PassesDone     sim.Cause = "maui.passes-done"     // CycleEnded: Jobs were shut out, by those in Blockers

	// Backfill.
	BackfillBegins sim.Cause = "maui.backfill-begins" // CycleBegan: policy Name, metric Text, in partitions with free processors
	Window         sim.Cause = "maui.window"          // Surveyed: Have processors on Nodes until Until; Jobs are its candidates
	Backfills      sim.Cause = "maui.backfills"       // Started
	NoWindow       sim.Cause = "maui.no-window"       // Rejected: it finds Have of Want processors
	HorizonCut     sim.Cause = "maui.horizon-cut"     // Passed: it fits on Nodes, but their window is cut at Until
	BeyondDepth    sim.Cause = "maui.beyond-depth"    // Passed: it fits on Nodes, but BACKFILLDEPTH is Want
	WindowGone     sim.Cause = "maui.window-gone"     // Passed: it fits on Nodes, but no window held them all
	Barred         sim.Cause = "maui.barred"          // Passed: QOS Name has NOBF
	BackfillDone   sim.Cause = "maui.backfill-done"   // CycleEnded: Have jobs started
	BackfillFull   sim.Cause = "maui.backfill-full"   // CycleEnded: no processor is free for Jobs
	BackfillOff    sim.Cause = "maui.backfill-off"    // CycleEnded: BACKFILLPOLICY NONE leaves Jobs
	BackfillGreedy sim.Cause = "maui.backfill-greedy" // CycleEnded: GREEDY leaves Jobs
)
