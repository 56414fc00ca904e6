package main

import (
	"io"

	"github.com/spf13/cobra"
)

func svgCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "svg FILE",
		Short: "Draw the nodes by time at one moment, as SVG",
		Example: `  whywait svg hetjob-five-nodes > hetjob.svg
  whywait svg maintenance-window --at 2h > later.svg`,
		Args: needs("FILE"),
	}
	changes, at := changeFlags(cmd), atFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := load(cmd, args[0], *changes)
		if err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), s.SVG(at.in(s)))
		return err
	}
	return cmd
}
