// Package reason is the reference of pending reasons: what each means, what can be done about it,
// and a small scenario that produces it.
package reason

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

// Reason is one entry of the reference.
type Reason struct {
	Code      string   `json:"code"`      // its page is at reasons/CODE/, so it never changes
	Printed   []string `json:"printed"`   // how a queue words it, where that is not by its code
	Scheduler string   `json:"scheduler"` // slurm or maui
	Family    string   `json:"family"`
	Title     string   `json:"title"`
	Meaning   string   `json:"meaning"`
	Waiting   string   `json:"waiting"` // whether waiting clears it
	User      string   `json:"user"`
	Admin     string   `json:"admin"`
	Look      []string `json:"look"` // commands that change nothing

	// Scenario is a scenario file in which Job has this reason at its "now". For a reason that the
	// model never gives, it has the reason Kin instead.
	Scenario string `json:"scenario"`
	Job      string `json:"job"`
	Kin      string `json:"kin,omitempty"`
}

// Name is the reason as a queue prints it.
func (r Reason) Name() string { return append(slices.Clip(r.Printed), r.Code)[0] }

// entry is a Reason as the catalogue writes it.
type entry struct {
	Reason   `yaml:",inline"`
	Config   string   // added to the usual cluster's, under Slurm
	Timeline []string // each "AT USER COMMAND", with " => RUNS" or " => RUNS EXIT" after a submission
	Now      string
}

//go:embed catalogue.yaml
var catalogue []byte

// All is the whole reference, family by family.
var All = sync.OnceValue(func() []Reason {
	var entries []entry
	if err := yaml.Load(catalogue, &entries, yaml.WithKnownFields()); err != nil {
		panic(err)
	}
	maui := slices.IndexFunc(entries, func(e entry) bool { return e.Scheduler == "maui" })
	entries = slices.Concat(entries[:maui], limits(), entries[maui:])
	all := make([]Reason, len(entries))
	for i, e := range entries {
		e.Scheduler = cmp.Or(e.Scheduler, "slurm")
		if e.Kin == "" {
			e.Scenario = e.file()
		} else {
			kin := all[slices.IndexFunc(all, func(r Reason) bool { return r.Code == e.Kin })]
			e.Scenario, e.Job = kin.Scenario, kin.Job
		}
		all[i] = e.Reason
	}
	return all
})

const (
	slurmCluster = `config: |
  NodeName=n[1-4] CPUs=4 RealMemory=16384 Gres=gpu:2
  GresTypes=gpu
  SelectType=select/cons_tres
  SelectTypeParameters=CR_Core_Memory
  DefMemPerCPU=1024
`
	slurmPartition = "PartitionName=batch Nodes=ALL Default=YES\n"
	mauiCluster    = `scheduler: maui
nodes: |
  wn1 np=4
  wn2 np=4
queues: |
  create queue batch
  set server default_queue = batch
config: |
  RMPOLLINTERVAL 00:00:30
`
)

// file writes the entry's scenario.
func (e *entry) file() string {
	cluster, config := mauiCluster, e.Config
	if e.Scheduler == "slurm" {
		if cluster = slurmCluster; !strings.Contains(config, "PartitionName") {
			config = slurmPartition + config
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "version: 1\ntitle: %q\nnow: %s\n%s", e.Code+": "+e.Title, cmp.Or(e.Now, "70s"), cluster)
	for line := range strings.Lines(config) {
		fmt.Fprintf(&out, "  %s\n", strings.TrimSpace(line))
	}
	out.WriteString("timeline:\n")
	for _, event := range e.Timeline {
		event, outcome, _ := strings.Cut(event, " => ")
		fields := strings.SplitN(event, " ", 3)
		fmt.Fprintf(&out, "  - {at: %s, user: %s, do: %q", fields[0], fields[1], fields[2])
		for i, value := range strings.Fields(outcome) {
			fmt.Fprintf(&out, ", %s: %s", []string{"runs", "exit"}[i], value)
		}
		out.WriteString("}\n")
	}
	return out.String()
}
