// Package scenarios holds the built-in scenarios, each with its lesson.
package scenarios

import (
	"embed"
	"slices"
)

//go:embed *.yaml
var files embed.FS

var course = []struct {
	chapter string
	names   []string
}{
	{"How backfill works", []string{"backfill-basics", "three-policies", "time-limits", "two-schedulers"}},
	{"Waiting beside idle nodes", []string{"idle-cores-no-memory", "fair-share", "group-limits", "never-starts", "maintenance-window"}},
	{"Inside Slurm's backfill", []string{"estimate-behind-maintenance", "window-and-resolution", "deep-queue", "hetjob-five-nodes", "hetjob-three-components"}},
	{"Maui", []string{"drain-for-reboot", "whole-node-idle-slots"}},
}

// Names lists the built-in scenarios, in the order in which to meet them.
func Names() []string {
	var names []string
	for _, part := range course {
		names = append(names, part.names...)
	}
	return names
}

// Chapter is the heading under which a built-in scenario is listed, or "".
func Chapter(name string) string {
	for _, part := range course {
		if slices.Contains(part.names, name) {
			return part.chapter
		}
	}
	return ""
}

// Read is the file of a built-in scenario, if there is one of that name.
func Read(name string) ([]byte, bool) {
	data, err := files.ReadFile(name + ".yaml")
	return data, err == nil
}
