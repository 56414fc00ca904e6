package main

import (
	"github.com/spf13/cobra"

	"whywait/core"
	"whywait/scenarios"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in scenarios",
		Example: "  whywait list",
		Args:    needs(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var rows [][]string
		var entries []map[string]string
		for _, name := range scenarios.Names() {
			data, _ := scenarios.Read(name)
			s, err := core.Load(data, core.Changes{})
			if err != nil {
				return inFile(name, err)
			}
			rows = append(rows, []string{name, s.Title()})
			entries = append(entries, map[string]string{"name": name, "title": s.Title()})
		}
		if *asJSON {
			return printJSON(cmd, entries)
		}
		var out report
		out.table(rows)
		return out.print(cmd)
	}
	return cmd
}
