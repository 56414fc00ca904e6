// Package schedulers sets a scenario going under the scheduler that it names.
package schedulers

import (
	"slices"

	"whywait/core/internal/maui"
	"whywait/core/internal/scenario"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm"
	"whywait/core/internal/text"
	"whywait/core/internal/textbook"
)

// Each reads the scenario's configuration, fills in the world's nodes, and checks the timeline.
var byName = map[string]func(*scenario.Scenario, *sim.World) (sim.Scheduler, error){
	"slurm":        slurm.New,
	"maui":         maui.New,
	"fcfs":         textbook.New,
	"easy":         textbook.New,
	"conservative": textbook.New,
}

// Open reads a scenario file, and starts it.
func Open(data []byte) (*sim.Sim, error) {
	file, err := scenario.Parse(data)
	if err != nil {
		return nil, err
	}
	return Start(file)
}

// Start is a run of the scenario in which nothing has happened yet.
func Start(s *scenario.Scenario) (*sim.Sim, error) {
	build, ok := byName[s.Scheduler]
	if !ok {
		return nil, text.Errorf(0, "the scheduler %s is not modelled", s.Scheduler)
	}
	if s.Snapshot != nil && s.Scheduler != "slurm" {
		return nil, text.Errorf(s.Snapshot.Line, "a snapshot is a queue of Slurm's, and cannot go on under %s", s.Scheduler)
	}
	if err := checkSize(s); err != nil {
		return nil, err
	}
	w := sim.NewWorld(s.Calendar)
	w.Notes = slices.Concat(s.Model.WhatIfs(), s.Notes)
	scheduler, err := build(s, w)
	if err != nil {
		return nil, err
	}
	return sim.New(w, scheduler, s.Timeline), nil
}
