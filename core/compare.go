package core

import "whywait/core/internal/measure"

// Comparison is one workload run before and after a change: a summary of each run, who gains and who
// loses by job, user and size, and the course of utilization and queue length over time.
type Comparison = measure.Comparison

// The parts of a Comparison.
type (
	Summary   = measure.Summary
	JobChange = measure.Change
	Group     = measure.Group
	Course    = measure.Course
)

// Compare plays two scenarios with one timeline, such as one file loaded without and with Changes.
// It links their jobs by the commands that submitted them.
func Compare(before, after *Scenario) Comparison {
	return measure.Compare(before.whole().World, after.whole().World)
}
