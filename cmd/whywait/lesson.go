package main

import (
	"github.com/spf13/cobra"

	"whywait/core"
)

func lessonCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "lesson FILE",
		Short:   "Check a scenario's lesson against its run, and print the answer key",
		Example: "  whywait lesson backfill-basics",
		Args:    needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := load(cmd, args[0], core.Changes{})
			if err != nil {
				return err
			}
			key, err := s.AnswerKey()
			if err != nil {
				return inFile(args[0], err)
			}
			var out report
			out.text(key)
			return out.print(cmd)
		},
	}
}
