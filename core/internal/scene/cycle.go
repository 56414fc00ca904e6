package scene

import (
	"cmp"
	"slices"

	"whywait/core/internal/sim"
)

// Cycle is how far the scheduler has come through its queue.
type Cycle struct {
	By          sim.Starter // empty outside a cycle
	Step, Steps int         // counted from 1, among those of this second
	Queue       []int       // in the scheduler's order; outside a cycle, the pending jobs by priority
	Unreached   []int       // once the cycle has ended
}

// CycleAt reads the cycle that a frame lies in from the record.
func CycleAt(frame sim.Frame) Cycle {
	var c Cycle
	if step := frame.Step(); step != nil && step.By != "" {
		steps, first, last := frame.Steps, frame.Moment.Step, frame.Moment.Step
		for first > 0 && steps[first].Kind != sim.CycleBegan && steps[first-1].By != "" {
			first--
		}
		for last+1 < len(steps) && steps[last].Kind != sim.CycleEnded && steps[last+1].By != "" {
			last++
		}
		c = Cycle{By: step.By, Step: frame.Moment.Step - first + 1, Steps: last - first + 1}
		if step.Kind == sim.CycleEnded {
			c.Unreached = step.Jobs
		}
		if steps[first].Kind == sim.CycleBegan {
			c.Queue = steps[first].Jobs
			return c
		}
	}
	jobs := frame.World.Jobs
	for _, job := range jobs {
		if job.State == sim.Pending {
			c.Queue = append(c.Queue, job.Index)
		}
	}
	slices.SortStableFunc(c.Queue, func(a, b int) int { return cmp.Compare(jobs[b].Priority, jobs[a].Priority) })
	return c
}
