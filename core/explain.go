package core

import (
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/explain"
)

// Explanation says why a job waits, when it will start, and which changes would start it sooner.
type Explanation = explain.Explanation

// The parts of an Explanation.
type (
	Beside    = explain.Beside
	Blocker   = explain.Blocker
	Line      = explain.Line
	Factor    = explain.Factor
	IdleNode  = explain.IdleNode
	Chapter   = explain.Chapter
	Remedy    = explain.Remedy
	Safeguard = explain.Safeguard
)

// Explain explains a job once everything up to and including that second has happened. The number
// of a hetjob or an array stands for its first part that waits.
func (s *Scenario) Explain(job string, at int64) (Explanation, error) {
	moment := min(clock.Time(at), clock.Max)
	replay := s.replay(moment)
	review := explain.NewReview(replay.After(moment))
	inquiry, err := explain.Open(s.file, replay, review, job)
	if err != nil {
		for _, later := range s.Run().Jobs {
			if later.ID == job || strings.HasPrefix(later.ID, job+"+") || strings.HasPrefix(later.ID, job+"_") {
				return Explanation{}, fmt.Errorf("%w: it is not submitted until %s", err, FormatTime(later.Submit))
			}
		}
		return Explanation{}, err
	}
	const trying = "Trying remedies"
	for share := range inquiry.Work() {
		s.report(trying, share)
	}
	s.report(trying, 1)
	return inquiry.Explanation, nil
}

// ExplainNode says why a node is idle at that second, or that it is not. It is false if there is no such node.
func (s *Scenario) ExplainNode(node string, at int64) (IdleNode, bool) {
	for _, known := range s.start.World.Nodes {
		if known.Name != node {
			continue
		}
		answer := IdleNode{Why: "It is not idle: at least one job is running on it."}
		for _, group := range explain.NewReview(s.at(at)).Idle() {
			if slices.Contains(group.Nodes, node) {
				answer = group
			}
		}
		answer.Nodes, answer.List = []string{node}, node
		return answer, true
	}
	return IdleNode{}, false
}
