package site

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"whywait/scenarios"
)

// Scenario is a scenario file, and the name under which the site shows it.
type Scenario struct {
	Name string
	File []byte
}

// A name is part of an address.
var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// ReadFolder reads a site's own scenarios, in the order of their names. It lists what else is there.
func ReadFolder(dir string) (own []Scenario, others []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	taken := scenarios.Names()
	for _, entry := range entries {
		path, extension := filepath.Join(dir, entry.Name()), filepath.Ext(entry.Name())
		name := strings.TrimSuffix(entry.Name(), extension)
		switch {
		case entry.IsDir() || strings.HasPrefix(name, ".") || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(extension)):
			others = append(others, entry.Name())
			continue
		case !plainName.MatchString(name):
			return nil, nil, fmt.Errorf("%s: the name becomes an address, so use only letters, digits, dots, dashes and underscores", path)
		case slices.Contains(taken, strings.ToLower(name)):
			return nil, nil, fmt.Errorf("%s: there is already a scenario called %s, so rename this one", path, name)
		}
		file, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		own, taken = append(own, Scenario{name, file}), append(taken, strings.ToLower(name))
	}
	if len(own) == 0 {
		return nil, nil, fmt.Errorf("%s has no .yaml, .yml or .json file", dir)
	}
	return own, others, nil
}

func builtInScenarios() []Scenario {
	var all []Scenario
	for _, name := range scenarios.Names() {
		file, _ := scenarios.Read(name)
		all = append(all, Scenario{name, file})
	}
	return all
}
