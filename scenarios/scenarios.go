// Package scenarios holds the built-in scenarios.
package scenarios

import "embed"

//go:embed *.yaml
var files embed.FS

// Names lists the built-in scenarios, in the order in which to meet them.
func Names() []string {
	return []string{"backfill-basics", "hetjob-five-nodes", "maintenance-window", "three-policies", "drain-for-reboot", "whole-node-idle-slots"}
}

// Read is the file of a built-in scenario, if there is one of that name.
func Read(name string) ([]byte, bool) {
	data, err := files.ReadFile(name + ".yaml")
	return data, err == nil
}
