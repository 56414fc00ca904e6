package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"whywait/core"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Write a scenario from a real cluster's files and output",
		Long: `Write a scenario on standard output from a site's own files, in any order: slurm.conf, batch
scripts, what squeue, sinfo, sprio, sshare, scontrol, sacctmgr and sacct print, the completion
log, or the configuration of Maui and Torque. FILE may be - for standard input.

On a login node, this read-only command collects all that is needed:

  ` + core.CollectCommand,
		Example: `  whywait import whywait.txt > queue.yaml
  whywait explain queue.yaml 48211
  whywait import --anonymize slurm.conf sacct.txt > week.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("import needs FILE")
			}
			return nil
		},
	}
	anonymous := cmd.Flags().Bool("anonymize", false, "replace users, accounts and job names, and leave out paths and comments")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files := make([]core.File, len(args))
		for i, name := range args {
			var err error
			if files[i], err = readPasted(cmd, name); err != nil {
				return err
			}
		}
		scenario, err := core.Import(files)
		if err == nil && *anonymous {
			scenario, err = core.Anonymize(scenario)
		}
		if err == nil {
			_, err = cmd.OutOrStdout().Write(scenario)
		}
		return err
	}
	return cmd
}

func readPasted(cmd *cobra.Command, name string) (core.File, error) {
	if name == "-" {
		data, err := read(cmd, name)
		return core.File{Name: "standard input", Data: data}, err
	}
	f, err := os.Open(name)
	if err != nil {
		return core.File{}, err
	}
	data, err := io.ReadAll(io.LimitReader(f, core.MaxFileBytes+1))
	return core.File{Name: name, Data: data}, errors.Join(err, f.Close())
}

func (r *report) beside(b *core.Beside) {
	if b == nil {
		return
	}
	rows := [][]string{{"", "SLURM SAID", "THE MODEL"}}
	for _, row := range b.Rows {
		rows = append(rows, row[:])
	}
	r.line("")
	r.table(rows)
}

func (r *report) realWaits(w *core.RealWaits) {
	if w == nil {
		return
	}
	row := func(name string, s core.WaitSpread) []string {
		return []string{name, core.FormatTime(s.Mean), core.FormatTime(s.Median), core.FormatTime(s.P90), core.FormatTime(s.Longest)}
	}
	r.line("")
	r.table([][]string{{"WAITS", "MEAN", "MEDIAN", "90%", "LONGEST"}, row("real", w.Real), row("simulated", w.Simulated)})
	r.paragraph("", w.Summary)
}
