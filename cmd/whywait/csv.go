package main

import (
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"whywait/core"
)

// printCSV writes a row for each job. What is not a job goes to standard error.
func printCSV(cmd *cobra.Command, s *core.Scenario, run core.Run) error {
	out := csv.NewWriter(cmd.OutOrStdout())
	err := out.Write([]string{"id", "user", "partition", "cpus", "limit_s", "state", "submit_s", "start_s", "end_s", "wait_s", "started_by", "nodes"})
	for i := 0; i < len(run.Jobs) && err == nil; i++ {
		job := &run.Jobs[i]
		wait, by := "", ""
		if job.Start != nil && job.StartedBy != nil {
			wait, by = number(new(*job.Start-job.Submit)), *job.StartedBy
		}
		err = out.Write([]string{
			inert(job.ID), inert(job.User), inert(job.Partition), strconv.Itoa(job.CPUs), number(job.Limit), job.State,
			number(&job.Submit), number(job.Start), number(job.End), wait, by, inert(core.HostList(job.Nodes)),
		})
	}
	out.Flush()
	var rest report
	rest.refusals(s, run.Refused)
	rest.notes(run.Notes)
	_, failure := rest.WriteTo(cmd.ErrOrStderr())
	return errors.Join(err, out.Error(), failure)
}

func number(seconds *int64) string {
	if seconds == nil {
		return ""
	}
	return strconv.FormatInt(*seconds, 10)
}

// inert keeps a spreadsheet from taking text for a formula, by an apostrophe before the sign that
// would begin one. Some spreadsheets part cells at semicolons, so what follows one is treated alike.
func inert(cell string) string {
	cell = harmless(cell)
	if head, rest, parted := strings.Cut(cell, ";"); parted {
		pieces := strings.Split(rest, ";")
		for i, piece := range pieces {
			pieces[i] = inert(piece)
		}
		return inert(head) + ";" + strings.Join(pieces, ";")
	}
	if first := strings.TrimLeft(cell, ` "`); strings.IndexAny(first[:min(len(first), 4)], "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
