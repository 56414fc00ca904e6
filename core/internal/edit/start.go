package edit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"whywait/core/internal/clock"
)

// Blanks are the scenarios with a few nodes and no jobs, by their scheduler.
var Blanks = map[string]string{
	"slurm": `version: 1
title: My scenario
now: 1m
config: |
  NodeName=n[1-4] CPUs=4
  PartitionName=batch Nodes=ALL Default=YES
  SelectType=select/linear
`,
	"maui": `version: 1
title: My scenario
scheduler: maui
now: 1m
config: |
  BACKFILLPOLICY FIRSTFIT
nodes: |
  wn01 np=4
  wn02 np=4
  wn03 np=4
queues: |
  create queue batch
  set server default_queue = batch
`,
}

// Workload describes a random one.
type Workload struct {
	Seed  int `json:"seed"`
	Nodes int `json:"nodes"`
	Jobs  int `json:"jobs"`
	Load  int `json:"load"` // the work that arrives, in per cent of what the nodes can do
	Used  int `json:"used"` // of its limit, the per cent that a job runs on average
}

// Text is the scenario, which is the same for the same workload.
func (w Workload) Text() (string, error) {
	for _, control := range []struct {
		name               string
		value, least, most int
	}{{"seed", w.Seed, 0, math.MaxInt32}, {"number of nodes", w.Nodes, 1, 1000}, {"number of jobs", w.Jobs, 1, 2000}, {"load", w.Load, 10, 1000}, {"time used", w.Used, 1, 100}} {
		if control.value < control.least || control.value > control.most {
			return "", fmt.Errorf("the %s must be from %d to %d", control.name, control.least, control.most)
		}
	}
	random := rand.New(rand.NewPCG(uint64(w.Seed), 0))
	commands, work := make([]string, w.Jobs), 0.0
	for i := range commands {
		nodes := int(math.Pow(float64(w.Nodes)+0.99, random.Float64())) // many narrow jobs, and a few wide
		limit := []clock.Time{15, 30, 30, 45, 60, 60, 90, 120}[random.IntN(8)]
		share := float64(w.Used) + float64(min(w.Used, 100-w.Used))*(2*random.Float64()-1)
		runs := max(clock.Time(math.Round(float64(limit)*share/100)), 1) * clock.Minute
		commands[i] = fmt.Sprintf(`user: u%d, do: "sbatch -N%d -t %d", runs: %s`, 1+random.IntN(5), nodes, limit, runs)
		work += float64(nodes) * float64(runs)
	}
	var timeline strings.Builder
	gap, at, middle := work/float64(w.Nodes*w.Jobs)*100/float64(w.Load), clock.Time(0), clock.Time(0)
	for i, command := range commands {
		if fmt.Fprintf(&timeline, "  - {at: %s, %s}\n", at, command); i == w.Jobs/2 {
			middle = at + clock.Minute
		}
		at += clock.Time(math.Round(2*gap*random.Float64()/60)) * clock.Minute
	}
	d := parse(fmt.Sprintf("# Seed %d: %d jobs at a load of %d%%, which use %d%% of their limits.\n%stimeline:\n%s", w.Seed, w.Jobs, w.Load, w.Used, Blanks["slurm"], &timeline))
	d.set(path{"title"}, fmt.Sprint("Random workload ", w.Seed))
	d.set(path{"now"}, middle.String())
	d.change(path{"config"}, lineAt(0).then(config.pair("NodeName")), fmt.Sprintf("n[1-%d]", w.Nodes))
	return d.text, d.err
}
