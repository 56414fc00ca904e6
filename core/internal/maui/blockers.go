package maui

import (
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/sim"
)

// The names of blockers of the kind sim.ByRequest.
const (
	OtherHost    = "host"     // the job names other nodes
	LacksFeature = "feature " // with the feature after it
	TooFewProcs  = "ppn"      // the nodes have fewer processors than the job wants on each
	TooWide      = "size"     // all the nodes that would do are not enough
)

// trial is a step in which the job fails to start now.
func (s *Scheduler) trial(by sim.Starter, j *job, cause sim.Cause) sim.Step {
	return sim.Step{Kind: sim.Rejected, By: by, Job: j.Index, Cause: cause, At: s.w.Now, Until: s.w.Now + j.Limit, Next: clock.Never}
}

// recordNoFit records who keeps the job off these nodes now.
func (s *Scheduler) recordNoFit(by sim.Starter, j *job, cause sim.Cause, nodes []int) {
	if !s.w.Recording() {
		return
	}
	step, stay := s.trial(by, j, cause), j.stay(s.w.Now)
	if step.Want = int64(j.CPUs); s.w.Blaming(j.Index) {
		offers, total := s.offers(j, nodes, func(node int) int { return s.free(node, stay) })
		for _, o := range offers {
			step.Nodes = append(step.Nodes, o.node)
		}
		step.Have, step.Blockers = int64(total), s.inTheWay(j, nodes, stay)
	}
	s.w.Record(step)
}

// hopeless lists what keeps the job from running however long it waits.
func (s *Scheduler) hopeless(j *job) []sim.Blocker {
	if !s.w.Recording() {
		return nil
	}
	nodes := s.nodesFor(j)
	why := s.inTheWay(j, nodes, j.stay(clock.Never-clock.Max-1))
	if len(nodes) == 0 {
		return []sim.Blocker{{Kind: sim.BySetting, Job: sim.NoJob, Name: "PLIST", From: s.w.Now, Until: clock.Never}}
	}
	if !slices.ContainsFunc(why, func(b sim.Blocker) bool { return b.Name != OtherHost }) {
		why = append(why, sim.Blocker{Kind: sim.ByRequest, Job: sim.NoJob, Name: TooWide, Nodes: nodes, From: s.w.Now, Until: clock.Never})
	}
	return why
}

// inTheWay lists, for each node that gives the job less than it might, who is to blame.
func (s *Scheduler) inTheWay(j *job, nodes []int, stay stay) (all []sim.Blocker) {
	type identity struct {
		job  int
		name string
	}
	places := map[identity]int{}
	for _, node := range nodes {
		for _, b := range s.inTheWayOn(j, node, stay) {
			if i, known := places[identity{b.Job, b.Name}]; known {
				all[i].Nodes = append(all[i].Nodes, node)
			} else {
				places[identity{b.Job, b.Name}], all = len(all), append(all, b)
			}
		}
	}
	return all
}

func (s *Scheduler) inTheWayOn(j *job, node int, stay stay) (all []sim.Blocker) {
	lasting := sim.Blocker{Job: sim.NoJob, Nodes: []int{node}, From: s.w.Now, Until: clock.Never}
	switch most := s.usable(j, node, s.w.Nodes[node].CPUs); {
	case most == 0:
		lasting.Kind, lasting.Name = sim.ByRequest, OtherHost
		for i := range j.request.Parts {
			if lack := s.lacks(j, &j.request.Parts[i], node); lack != OtherHost {
				lasting.Name = lack
			}
		}
		return []sim.Blocker{lasting}
	case s.offline[node]:
		lasting.Kind, lasting.Name = sim.ByNode, offline
		return []sim.Blocker{lasting}
	case s.usable(j, node, s.free(node, stay)) == most:
		return nil
	}
	for _, e := range s.calendars[node] {
		if e.overlap(stay) > 0 && (e.fence == nil || !e.fence.admits(stay)) {
			all = append(all, s.entryAsBlocker(e, node))
		}
	}
	return all
}

// asBlocker is a job as an obstacle: where it runs, where it is promised, or only its place in the queue.
func (s *Scheduler) asBlocker(j *job) sim.Blocker {
	switch {
	case j.State == sim.Running:
		return sim.Blocker{Kind: sim.ByJob, Job: j.Index, Nodes: cluster.NodesOf(j.Shares), From: j.Start, Until: j.Start + j.Limit}
	case j.plan != nil:
		return sim.Blocker{Kind: sim.ByPlan, Job: j.Index, Nodes: j.PlannedNodes, From: j.plan.from, Until: j.plan.from + j.Limit}
	}
	return sim.Blocker{Kind: sim.ByQueue, Job: j.Index, From: s.w.Now, Until: clock.Never}
}

func (s *Scheduler) asBlockers(jobs []*job) (all []sim.Blocker) {
	for _, j := range jobs {
		all = append(all, s.asBlocker(j))
	}
	return all
}
