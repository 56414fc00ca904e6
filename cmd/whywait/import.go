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
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files := make([]core.File, len(args))
		for i, name := range args {
			var err error
			if files[i], err = readPasted(cmd, name); err != nil {
				return err
			}
		}
		scenario, err := core.Import(files)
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
