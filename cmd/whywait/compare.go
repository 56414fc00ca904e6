package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"whywait/core"
)

const (
	mostJobs   = 10 // of those that gain, and of those that lose
	mostGroups = 20
	plotWidth  = 60
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare FILE CHANGE...",
		Short: "Run a scenario as it is and with changes: who gains, who loses",
		Long:  "Run a scenario as it is and with changes. A CHANGE is --scheduler, --release or --set.",
		Example: `  whywait compare backfill-basics --scheduler fcfs
  whywait compare my-cluster.yaml --set bf_window=2880 --json`,
		Args: needs("FILE"),
	}
	changes, asJSON := changeFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if changes.Scheduler == "" && changes.Release == "" && changes.Set == nil {
			return usageError{errors.New("compare needs a change: --scheduler, --release or --set")}
		}
		data, err := read(cmd, args[0])
		if err != nil {
			return err
		}
		before, errBefore := core.Load(data, core.Changes{})
		after, errAfter := core.Load(data, *changes)
		if err := cmp.Or(errBefore, errAfter); err != nil {
			return inFile(args[0], err)
		}
		comparison := core.Compare(watched(cmd, before), watched(cmd, after))
		if *asJSON {
			return printJSON(cmd, comparison)
		}
		return comparisonReport(&comparison).print(cmd)
	}
	return cmd
}

func comparisonReport(c *core.Comparison) *report {
	var out report
	out.line("%s", c.All.Verdict())
	out.line("")
	figures := [][]string{{"", "BEFORE", "AFTER"}}
	before, after := summaryCells(c.Before), summaryCells(c.After)
	for i, name := range []string{"Mean wait", "Median wait", "95th percentile", "Longest wait", "Bounded slowdown", "Utilization", "Makespan", "Never started"} {
		figures = append(figures, []string{name, before[i], after[i]})
	}
	out.table(figures)
	out.jobChanges("GAINS", c.Most("gains", mostJobs), c.All.Gain)
	out.jobChanges("LOSES", c.Most("loses", mostJobs), c.All.Lose)
	out.groups("USER", c.MostAffectedUsers(mostGroups), len(c.Users))
	out.groups("CPUS", c.Sizes, len(c.Sizes))
	out.plot("Utilization, up to 100%", c.Course.Utilization, 1)
	longest := math.Ceil(slices.Max(slices.Concat(c.Course.Queue...)))
	out.plot(fmt.Sprintf("Queue length, up to %.0f", longest), c.Course.Queue, longest)
	out.notes(c.Notes)
	return &out
}

func summaryCells(s core.Summary) []string {
	return []string{
		rounded(s.MeanWait), core.FormatTime(s.MedianWait), core.FormatTime(s.P95Wait), core.FormatTime(s.LongestWait),
		fmt.Sprintf("%.2f", s.MeanBoundedSlowdown), fmt.Sprintf("%.1f%%", 100*s.Utilization), core.FormatTime(s.Makespan), strconv.Itoa(s.NotStarted),
	}
}

func (r *report) jobChanges(heading string, jobs []core.JobChange, of int) {
	if of == 0 {
		return
	}
	wait := func(seconds *int64) string {
		if seconds == nil {
			return "never starts"
		}
		return core.FormatTime(*seconds)
	}
	rows := [][]string{{heading, "USER", "CPUS", "WAIT BEFORE", "AFTER"}}
	for _, job := range jobs {
		rows = append(rows, []string{"job " + job.ID, job.User, strconv.Itoa(job.CPUs), wait(job.WaitBefore), wait(job.WaitAfter)})
	}
	r.someOf(rows, of)
}

func (r *report) groups(heading string, groups []core.Group, of int) {
	rows := [][]string{{heading, "JOBS", "GAIN", "LOSE", "MEAN WAIT BEFORE", "AFTER"}}
	for _, g := range groups {
		before, after := "-", "-"
		if g.InBoth > 0 {
			before, after = rounded(g.MeanWaitBefore), rounded(g.MeanWaitAfter)
		}
		rows = append(rows, []string{g.Name, strconv.Itoa(g.Jobs), strconv.Itoa(g.Gain), strconv.Itoa(g.Lose), before, after})
	}
	r.someOf(rows, of)
}

func (r *report) someOf(rows [][]string, of int) {
	r.line("")
	r.table(rows)
	if more := of - (len(rows) - 1); more > 0 {
		r.line("and %d more, which --json lists", more)
	}
}

// plot draws both runs over the same time, as bars of eight heights.
func (r *report) plot(title string, runs [][]float64, top float64) {
	bars := []rune(" ▁▂▃▄▅▆▇█")
	r.line("")
	r.line("%s", title)
	for i, values := range runs {
		var line strings.Builder
		for column := range slices.Chunk(values, (len(values)+plotWidth-1)/plotWidth) {
			sum := 0.0
			for _, value := range column {
				sum += value
			}
			line.WriteRune(bars[min(8, int(math.Ceil(8*sum/float64(len(column))/max(top, 1))))])
		}
		r.line("%-6s |%s|", []string{"before", "after"}[i], line.String())
	}
}
