package slurm

import (
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
	"whywait/core/internal/slurm/pick"
)

// Time limits are checked this often.
const limitCheck = 30 * clock.Second

// start sets the entry's job running. The step is the caller's part of what is recorded.
func (c *controller) start(e entry, a pick.Allocation, limit clock.Time, step sim.Step) {
	j := e.job
	c.stopWaiting(j)
	c.splitOff(j)
	c.countRunning(j, 1)
	j.given, j.allocation, j.reservation, j.doom = e.ask, a, e.reservation, ending{at: clock.Never}
	j.Limit, j.Partition, j.Whole = limit, c.partitions[e.ask.partition].Name, e.ask.shape.Whole
	j.Start = c.w.Now
	c.use.Take(&j.allocation)
	c.openAccount(j)
	c.schedule(j)
	c.touch()
	if !j.restless() {
		c.activity = c.w.Now
	}
	c.w.Start(j.Job, a.Shares, step)
}

func (c *controller) stopWaiting(j *job) {
	c.pending, c.scratch.steady.stale = remove(c.pending, j, byIndex), true
}

// schedule enters a running job's ends. They must be taken out again before its limit changes.
func (c *controller) schedule(j *job) {
	j.end, j.due = c.endOf(j), j.Start+span(j.Limit)
	c.scratch.forget()
	c.running, c.ending = insert(c.running, j, byLimitEnd), insert(c.ending, j, byEnd)
}

func (c *controller) unschedule(j *job) {
	c.scratch.forget()
	c.running, c.ending = remove(c.running, j, byLimitEnd), remove(c.ending, j, byEnd)
}

// splitOff gives a waiting task a record of its own. That takes a job number, but for the last.
func (c *controller) splitOff(j *job) {
	if j.array == sim.NoJob || j.split {
		return
	}
	a := c.arrays[j.array]
	if a.waiting--; a.waiting > 0 {
		j.number = c.takeNumbers(1)
	}
	j.split, c.arrays[j.array] = true, a
}

func (c *controller) countRunning(j *job, sign int) {
	if a, ok := c.arrays[j.array]; ok {
		a.running += sign
		c.arrays[j.array] = a
	}
	for _, license := range j.request.Licenses {
		c.licenses[license.Name] += sign * license.Count
	}
}

func (c *controller) overTime(j *job) clock.Time {
	if own := c.partitions[j.given.partition].OverTimeLimit; own >= 0 {
		return own
	}
	return c.config.OverTimeLimit
}

// endOf is how and when a running job really ends, as things stand.
func (c *controller) endOf(j *job) ending {
	end, allowed := ending{j.Start + j.Runs, j.Outcome()}, j.Start+j.Limit+c.overTime(j)
	if j.Runs == clock.Never {
		end.at = j.Start + j.Limit
	}
	if r := c.findReservation(j.reservation); r != nil && !r.has("FLEX") {
		allowed = min(allowed, r.end+c.config.ResvOverRun)
	}
	if end.at > allowed || end.at < c.w.Now {
		check := (max(allowed, c.w.Now) + limitCheck - 1) / limitCheck * limitCheck
		end = ending{min(check, max(end.at, c.w.Now)), sim.TimedOut}
	}
	if j.doom.at < end.at {
		end = j.doom
	}
	end.at = min(end.at, clock.Never)
	return end
}

// doom has a running job end by a moment at the latest.
func (c *controller) doom(j *job, end ending) {
	if end.at < j.doom.at {
		c.unschedule(j)
		j.doom = end
		c.schedule(j)
	}
}

// endJobs ends those whose time has come, and says whether there were any.
func (c *controller) endJobs() (ended bool) {
	for len(c.ending) > 0 && c.ending[0].end.at <= c.w.Now {
		if j := c.ending[0]; j.end.state == sim.Pending {
			c.requeue(j, cause.Preempted)
		} else {
			c.finish(j, j.end.state)
		}
		ended = true
	}
	return ended
}

// finish takes a pending or running job out of the queue for good.
func (c *controller) finish(j *job, state sim.State) {
	if j.State == sim.Running {
		c.stop(j)
	} else {
		c.stopWaiting(j)
		if a, ok := c.arrays[j.array]; ok && !j.split {
			a.waiting--
			c.arrays[j.array] = a
		}
	}
	c.countSubmitted(j, -1)
	j.left, j.asks, c.activity = c.w.Now, nil, c.w.Now
	c.touch()
	c.w.End(j.Job, state)
}

// stop frees what a running job holds.
func (c *controller) stop(j *job) {
	c.unschedule(j)
	c.use.Release(&j.allocation)
	c.countRunning(j, -1)
	c.closeAccount(j)
	if r := c.findReservation(j.reservation); r != nil {
		r.lastUsed = c.w.Now
	}
	if c.paused != nil {
		for _, share := range j.Shares {
			c.paused.freed.Set(uint(share.Node))
		}
	}
	switch {
	case c.params.Defer:
		c.request()
	case j.end.at <= c.w.Now:
		c.freed = min(c.freed, c.w.Now+c.lag())
	default:
		c.freed = c.w.Now
	}
}

func (c *controller) mayRequeue(j *job) bool {
	if j.request.Requeue != nil {
		return *j.request.Requeue
	}
	return c.config.JobRequeue
}

// requeue puts a running job back in the queue, where it must wait a while.
func (c *controller) requeue(j *job, why sim.Cause) {
	c.stop(j)
	c.pending = insert(c.pending, j, byIndex)
	j.begin, j.eligible, j.Reason = c.w.Now+c.params.RequeueDelay+1, clock.Never, reasonBeginTime
	j.Expected, j.given = j.begin, nil
	c.refresh(j)
	c.unsettle()
	c.touch()
	c.w.Requeue(j.Job, why)
}

// evict requeues a running job, with all of its hetjob, or ends it if it may not be requeued.
func (c *controller) evict(j *job, why sim.Cause, state sim.State) {
	for _, component := range slices.Clone(c.components(j)) {
		if component.State != sim.Running {
			continue
		}
		if c.mayRequeue(j) {
			c.requeue(component, why)
		} else {
			c.finish(component, state)
		}
	}
}
