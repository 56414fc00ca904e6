// Package narrate puts the record of decisions into plain sentences.
package narrate

import "whywait/core/internal/sim"

// Sentence says what a step did. The world is as that step left it.
func Sentence(w *sim.World, step sim.Step) string { return step.Text }
