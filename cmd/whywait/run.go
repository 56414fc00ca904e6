package main

import (
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"whywait/core"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Play a whole scenario: each job's fate, and the totals",
		Example: `  whywait run backfill-basics
  whywait run my-cluster.yaml --set bf_window=2880 --json
  whywait run hetjob-five-nodes --set model.hetjob=replan`,
		Args: needs("FILE"),
	}
	changes, asJSON := changeFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := load(cmd, args[0], *changes)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, s.Run())
		}
		return runReport(s, s.Run()).print(cmd)
	}
	return cmd
}

func runReport(s *core.Scenario, run core.Run) *report {
	rows := [][]string{{"JOBID", "USER", "PARTITION", "CPUS", "LIMIT", "STATE", "SUBMIT", "START", "END", "WAIT", "BY", "NODES"}}
	for _, job := range run.Jobs {
		wait, by := "-", "-"
		if job.Start != nil && job.StartedBy != nil {
			wait, by = core.FormatTime(*job.Start-job.Submit), *job.StartedBy
		}
		rows = append(rows, []string{
			job.ID, job.User, orDash(job.Partition), strconv.Itoa(job.CPUs), limit(job.Limit), job.State,
			wallClock(s, &job.Submit), wallClock(s, job.Start), wallClock(s, job.End), wait, by, orDash(core.HostList(job.Nodes)),
		})
	}
	var out report
	out.table(rows)
	totals := run.Totals
	out.line("")
	out.line("Mean wait %s, mean bounded slowdown %.2f, utilization %.0f%%, makespan %s",
		core.FormatTime(int64(math.Round(totals.MeanWait))), totals.MeanBoundedSlowdown, 100*totals.Utilization, core.FormatTime(totals.Makespan))
	for _, refusal := range run.Refused {
		out.line("")
		out.line("Refused at %s: %s", wallClock(s, &refusal.At), refusal.Do)
		for line := range strings.SplitSeq(refusal.Message, "\n") {
			out.line("  %s", line)
		}
	}
	out.notes(run.Notes)
	return &out
}
