// Package slurm is Slurm's controller: its commands, its main scheduler and its backfill scheduler.
package slurm

import (
	"errors"

	"whywait/core/internal/scenario"
	"whywait/core/internal/sim"
)

// New starts a controller.
func New(*scenario.Scenario, *sim.World) (sim.Scheduler, error) { return nil, errors.ErrUnsupported }
