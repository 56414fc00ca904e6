package schedulers

import (
	"slices"
	"strings"

	"whywait/core/internal/scenario"
	"whywait/core/internal/slurm/sbatch"
	"whywait/core/internal/text"
)

// checkSize counts the jobs before any is made. Those that the scheduler would refuse count too.
func checkSize(s *scenario.Scenario) error {
	total := 0
	add := func(jobs, line int) error {
		if total += jobs; total > scenario.MaxJobs {
			return text.Errorf(line, "the scenario is over the limit of %d jobs, counting each array task", scenario.MaxJobs)
		}
		return nil
	}
	for i := 0; s.Snapshot != nil && i < len(s.Snapshot.Jobs); i++ {
		if err := add(tasksOf(&s.Snapshot.Jobs[i]), s.Snapshot.Jobs[i].Line); err != nil {
			return err
		}
	}
	var last *scenario.Event
	jobs := 0
	for i := range s.Timeline {
		e := &s.Timeline[i]
		if last == nil || e.Do != last.Do || e.Script != last.Script {
			last, jobs = e, jobsOf(e)
		}
		if err := add(jobs, e.Line); err != nil {
			return err
		}
	}
	return nil
}

func tasksOf(seen *scenario.SeenJob) int {
	if seen.Tasks != "" {
		if array, err := sbatch.ParseArray(seen.Tasks); err == nil {
			return len(array.Tasks)
		}
	}
	return 1
}

func jobsOf(e *scenario.Event) int {
	// Most commands are plainly one job, and need not be read.
	mayBeMany := func(arg string) bool {
		return arg == ":" || (strings.HasPrefix(arg, "-") && strings.Contains(arg, "a"))
	}
	switch {
	case !e.Submits():
		return 0
	case e.Args[0] == "qsub" || (e.Script.Text == "" && !slices.ContainsFunc(e.Args[1:], mayBeMany)):
		return 1
	}
	requests, _ := sbatch.Parse(e.Args[1:], e.Script.Text) // none, if sbatch refuses it
	if len(requests) == 1 && requests[0].Array != nil {
		return len(requests[0].Array.Tasks)
	}
	return len(requests)
}
