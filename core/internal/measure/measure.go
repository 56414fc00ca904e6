// Package measure sums up a run, and sets two runs of one workload against each other.
package measure

import (
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// Totals sum up the jobs that started.
type Totals struct {
	MeanWait            float64 `json:"mean_wait_s"`
	MeanBoundedSlowdown float64 `json:"mean_bounded_slowdown"`
	Utilization         float64 `json:"utilization"` // the share of all CPU time, over the makespan, that jobs held
	Makespan            int64   `json:"makespan_s"`  // from the first submission to the last end
}

// Summary is the totals, and how the waits are spread. A percentile is the wait of the job at that rank.
type Summary struct {
	Totals
	MedianWait  int64 `json:"median_wait_s"`
	P95Wait     int64 `json:"p95_wait_s"`
	LongestWait int64 `json:"longest_wait_s"`
	Started     int   `json:"started"`
	NotStarted  int   `json:"not_started"`
}

// Summarize sums up a run that is over.
func Summarize(w *sim.World) Summary {
	var waits []int64
	for _, job := range w.Jobs {
		if wait := waitOf(job); wait != nil {
			waits = append(waits, *wait)
		}
	}
	s := Summary{Totals: TotalsOf(w), Started: len(waits), NotStarted: len(w.Jobs) - len(waits)}
	if slices.Sort(waits); len(waits) > 0 {
		percentile := func(p int) int64 { return waits[(len(waits)*p+99)/100-1] }
		s.MedianWait, s.P95Wait, s.LongestWait = percentile(50), percentile(95), percentile(100)
	}
	return s
}

// waitOf is nil for a job that is absent or never started.
func waitOf(job *sim.Job) *int64 {
	if job == nil || job.Start == clock.Never {
		return nil
	}
	return new(int64(job.Start - job.Submit))
}

// TotalsOf sums up a run as far as it has been played.
func TotalsOf(w *sim.World) Totals {
	var started, waits, slowdowns, held, cpus float64
	first, last := clock.Never, clock.Time(0)
	for _, job := range w.Jobs {
		first = min(first, job.Submit)
		for _, run := range append([]sim.Run{job.Run}, job.Earlier...) {
			if run.Start == clock.Never {
				continue
			}
			end := min(run.End, w.Now)
			first, last = min(first, run.Start), max(last, end)
			for _, share := range run.Shares {
				held += float64(share.CPUs) * float64(end-run.Start)
			}
		}
		if job.Start != clock.Never {
			wait, ran := job.Start-job.Submit, min(job.End, w.Now)-job.Start
			started++
			waits += float64(wait)
			slowdowns += max(1, float64(wait+ran)/float64(max(ran, 10*clock.Second)))
		}
	}
	if started == 0 {
		return Totals{}
	}
	for _, node := range w.Nodes {
		cpus += float64(node.CPUs)
	}
	return Totals{waits / started, slowdowns / started, held / (cpus * float64(max(last-first, 1))), int64(last - first)}
}
