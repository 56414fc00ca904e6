package slurm

import (
	"time"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
)

// timers decide when each scheduler runs. The controller starts at time 0.
type timers struct {
	periodic, backfill timer
	nextCalc           clock.Time // of priorities and usage

	requested, freed clock.Time // when a pass was asked for, and when a job's end calls for one; or Never
	lastPass         clock.Time
	lastBatchPass    clock.Time // the last requested or periodic one
	typed            int        // commands in this second

	version  int        // counts changes, so that a scheduler knows whether it has seen them all
	activity clock.Time // of the last command, start, end or expiry
}

// timer is a scheduler's period, and what lets it leave out turns.
type timer struct {
	due, period clock.Time
	seen        int        // the version at which its last turn began
	quiet       clock.Time // until then, and at that version, a turn would change nothing
	dormant     bool       // its queue was empty, so Slurm itself puts the next turn off until a change
}

func (c *controller) startTimers() {
	every := func(period clock.Time) timer {
		if period < 0 {
			return timer{due: clock.Never, period: clock.Never}
		}
		return timer{due: max(period, 1), period: max(period, 1)}
	}
	c.timers = timers{
		periodic: every(c.params.SchedInterval), backfill: every(c.params.Interval), nextCalc: clock.Never,
		requested: clock.Never, freed: clock.Never, lastPass: -clock.Never, lastBatchPass: -clock.Never, version: 1,
	}
	if !c.config.Backfill {
		c.backfill = every(c.params.BuiltinInterval)
	}
	if c.config.Database {
		c.nextCalc = c.calcPeriod()
	}
}

// next is the timer's next turn that could change anything.
func (t *timer) next(version int) clock.Time {
	switch {
	case t.seen != version:
		return t.due
	case t.dormant || t.quiet == clock.Never:
		return clock.Never
	}
	return t.from(t.quiet)
}

// from is the first turn at or after a moment.
func (t *timer) from(moment clock.Time) clock.Time {
	if moment <= t.due {
		return t.due
	}
	return t.due + (moment-t.due+t.period-1)/t.period*t.period
}

// touch notes a change that a scheduler has yet to see.
func (c *controller) touch() {
	c.version++
	if c.paused != nil {
		c.paused.jobsChanged = true
	}
}

// reconfigured notes a change to a partition or a reservation, and asks for a pass.
func (c *controller) reconfigured() {
	c.version++
	c.request()
	if c.paused != nil {
		c.paused.configChanged = true
	}
}

func (c *controller) request() { c.requested = min(c.requested, c.w.Now) }

// Within a second the order is: reservations and priorities; a pass that is due; commands, and a
// pass for them; backfill; and last the jobs that end, since they free their nodes a little late.
// Where that pass lags, backfill can be first to see a new job, unless its turn is owed to an earlier change.
func (c *controller) Before() {
	c.typed = 0
	c.catchUp()
	c.passTime()
	if c.w.Now >= c.nextCalc {
		c.recalculate()
	}
	c.runPass()
	if c.lag() > 0 && c.backfill.dormant {
		c.runBackfill()
	}
}

func (c *controller) After() {
	if c.unrestored != nil && c.unrestored.at == c.w.Now {
		c.restore()
		return
	}
	c.runPass()
	c.runBackfill()
	for c.endJobs() {
		c.runPass()
	}
}

// catchUp moves the timers past the turns that were left out.
func (c *controller) catchUp() {
	if due := c.periodic.from(c.w.Now); due != c.periodic.due && c.periodic.seen == c.version {
		c.periodic.due, c.lastPass, c.lastBatchPass = due, due-c.periodic.period, due-c.periodic.period
	}
	if !c.backfill.dormant && c.backfill.seen == c.version {
		c.backfill.due = c.backfill.from(c.w.Now)
	}
}

// nextPass is when the main scheduler runs next, and why.
func (c *controller) nextPass() (clock.Time, sim.Cause) {
	at, why := c.periodic.next(c.version), cause.PassPeriodic
	if c.periodic.due == c.w.Now {
		at = c.w.Now
	}
	if c.freed < at {
		at, why = c.freed, cause.PassAfterEnd
	}
	if asked := max(c.requested+c.lag(), c.lastBatchPass+c.params.BatchSchedDelay); asked < at || (asked == at && why == cause.PassAfterEnd) {
		at, why = asked, cause.PassRequested
	}
	if c.params.SchedInterval < 0 || at >= clock.Never {
		return clock.Never, why
	}
	at = max(at, c.lastPass+clock.Time(c.params.SchedMinInterval/time.Second))
	if c.paused != nil {
		at = max(at, c.paused.lockedUntil)
	}
	return at, why
}

// lag is how long after a request, or a job's own end, a pass comes at the soonest.
func (c *controller) lag() clock.Time {
	if c.release.PassInNextSecond {
		return clock.Second
	}
	return 0
}

// swamped says that so many commands are in flight that neither scheduler begins.
func (c *controller) swamped() bool { return c.params.MaxRPCs > 0 && c.typed >= c.params.MaxRPCs }

func (c *controller) runPass() {
	at, why := c.nextPass()
	if at > c.w.Now || c.swamped() {
		return
	}
	full := c.periodic.due <= c.w.Now
	if full || why == cause.PassRequested {
		c.requested, c.lastBatchPass = clock.Never, c.w.Now
	}
	if c.freed != clock.Never && !full {
		why = cause.PassAfterEnd
	}
	c.freed, c.lastPass = clock.Never, c.w.Now
	if !full && c.periodic.seen != c.version && c.backfill.seen != c.version && c.paused == nil {
		c.mainPass(why, full) // both timers have a change to see as it is, so there is no need to watch for more
		return
	}
	watch := c.watch()
	c.mainPass(why, full)
	if full {
		c.periodic.due, c.periodic.seen = c.periodic.from(c.w.Now+1), watch.version
		c.periodic.quiet = c.quietUntil(watch, nil, c.periodic.due)
	} else {
		c.noticeReasons(watch)
	}
}

func (c *controller) runBackfill() {
	completing := c.config.CompleteWait > 0 && len(c.ending) > 0 && c.ending[0].end.at <= c.w.Now
	switch {
	case c.paused != nil:
		c.paused.resume()
	case c.backfill.due > c.w.Now || (c.backfill.dormant && c.backfill.seen == c.version):
	case c.swamped() || completing:
		c.backfill.due, c.backfill.quiet = c.w.Now+1, 0
	case c.config.Backfill:
		c.beginCycle()
	default:
		c.estimateInOrder()
	}
}

// endTurn sets the backfill timer after a turn that ended at that time, and read those moments.
func (c *controller) endTurn(at clock.Time, watch watch, marks *marks, queued int) {
	if !c.release.OnlyQueueKeepsCycles {
		queued = len(c.pending)
	}
	c.backfill.due, c.backfill.seen, c.backfill.dormant = at+c.backfill.period, watch.version, queued == 0
	c.backfill.quiet = c.quietUntil(watch, marks, c.backfill.due)
}

func (c *controller) Next() clock.Time {
	if c.unrestored != nil {
		return c.unrestored.at
	}
	next, _ := c.nextPass()
	if c.paused != nil {
		next = min(next, c.paused.wakes())
	} else {
		next = min(next, c.backfill.next(c.version))
	}
	if len(c.ending) > 0 {
		next = min(next, c.ending[0].end.at)
	}
	for i := range c.reservations {
		next = min(next, c.reservations[i].nextChange())
	}
	return max(min(next, c.nextCalc), c.w.Now+1)
}
