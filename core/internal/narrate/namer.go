package narrate

import (
	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// Namer names things as the sentences of steps do, for others who write about a world.
type Namer struct{ t telling }

// NamerOf names the things of that world.
func NamerOf(w *sim.World) Namer { return Namer{telling{w: w}} }

// Jobs is "job 2", "jobs 2, 3 and 4" or "hetjob 2".
func (n Namer) Jobs(jobs ...int) string { return n.t.wholeJobs(jobs) }

// Nodes is "n1 and n2", a host list or a count.
func (n Namer) Nodes(nodes []int) string { return n.t.nodes(nodes) }

// At is the wall clock at a moment.
func (n Namer) At(moment clock.Time) string { return n.t.at(moment) }

// Size is the nodes or CPUs that a job wants.
func (n Namer) Size(job *sim.Job) string { return n.t.size(job) }
