package maui

import (
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/sim"
)

// pass is one walk down the soft list, in one partition. It is open until a job is stuck and gets
// no reservation: from then on no job below may start in it, whatever nodes that job wants.
type pass struct {
	*Scheduler
	partition int
	queue     []*job
	holders   []*job // those that count against RESERVATIONDEPTH
	closer    *job   // nil while the pass is open
	shutOut   []*job
	upset     bool // it was closed by something that a second pass would not meet again
}

// renewReservations drops the last iteration's reservations. Under HIGHEST their holders plan again at once.
func (s *Scheduler) renewReservations(list []*job) {
	for _, j := range filter(list, func(j *job) bool { return j.plan != nil }) {
		s.unreserve(j)
		if s.reservationPolicy != highest || !s.within(j, soft) {
			continue
		}
		if p := s.earliest(j); p != nil && p.from == s.w.Now {
			s.start(j, p.shares, sim.Main, StartsReserved)
		} else if p != nil && s.fullCalendars(p.shares) == nil {
			s.reserve(j, p)
			s.w.Record(s.planned(j, Replans))
		}
	}
}

// priorityPasses tries each job in its default partition, and then in every one that it may use.
func (s *Scheduler) priorityPasses(list []*job) {
	var passes []*pass
	for _, onlyDefault := range []bool{true, false} {
		for partition := range s.partitions {
			queue := filter(s.dropOverLimit(list, soft, sim.Main), func(j *job) bool {
				return j.mayUse(partition) && (!onlyDefault || j.rights.home == partition)
			})
			if s.hasNodes(partition) && len(queue) > 0 && !repeats(passes, partition, queue) {
				p := &pass{Scheduler: s, partition: partition}
				p.run(queue, len(passes) > 0)
				passes = append(passes, p)
			}
		}
	}
	if s.inCycle {
		s.w.Record(passesDone(passes))
	}
}

// repeats says that a pass over this queue would only do what the only one so far has done.
func repeats(passes []*pass, partition int, queue []*job) bool {
	return len(passes) == 1 && passes[0].partition == partition && !passes[0].upset &&
		slices.Equal(queue, filter(passes[0].queue, (*job).ready))
}

// dropOverLimit is the list without the jobs that are over a running limit, which lose any reservation.
func (s *Scheduler) dropOverLimit(list []*job, at level, by sim.Starter) []*job {
	return filter(list, func(j *job) bool {
		if !j.ready() {
			return false
		}
		b := j.overRunning(s.usage, at)
		if b != nil && j.plan != nil {
			s.unreserve(j)
			s.w.Record(s.breached(s.passed(by, j, LosesPlan, nil), b, s.running()))
		}
		return b == nil
	})
}

func (p *pass) run(queue []*job, again bool) {
	p.queue = queue
	if name := p.partitionName(p.partition); p.w.Recording() && (again || name != "") {
		p.w.Record(sim.Step{
			Kind: sim.Surveyed, By: sim.Main, Job: sim.NoJob, Cause: PassBegins, At: p.w.Now, Until: p.w.Now,
			Name: name, Nodes: p.partitions[p.partition].nodes, Jobs: indices(queue),
		})
	}
	for _, j := range queue {
		switch {
		case j.plan != nil && (j.plan.from > p.w.Now || j.plan.partition != p.partition):
			p.holders = append(p.holders, j)
		case p.closer == nil || j.plan != nil:
			p.unreserve(j)
			if !p.tryStart(j) {
				p.stuck(j)
			}
		default:
			p.behindCloser(j)
		}
	}
}

func (p *pass) tryStart(j *job) bool {
	nodes := p.partitions[p.partition].nodes
	if p.w.Recording() {
		p.w.Record(sim.Step{Kind: sim.Examined, By: sim.Main, Job: j.Index, Cause: Turn})
	}
	if b := j.overRunning(p.usage, soft); b != nil {
		p.w.Record(p.breached(p.trial(sim.Main, j, WentOver), b, p.running()))
		return false
	}
	shares := p.place(j, nodes, p.w.Now)
	if shares == nil {
		p.recordNoFit(sim.Main, j, NoFit, nodes)
		return false
	}
	// Maui takes a start that it cannot list for a failure.
	if listed := p.start(j, shares, sim.Main, Starts); !listed {
		p.close(j)
		p.upset = true
	}
	return true
}

// stuck gives a job that cannot start a reservation, or else closes the pass.
func (p *pass) stuck(j *job) {
	switch setting := p.noReservations(); {
	case setting != "":
		if p.possible(j) {
			step := p.passed(sim.Main, j, NoReservations, nil)
			step.Name = setting
			p.w.Record(step)
		}
	case len(p.holders) >= p.reservationDepth:
		step := p.passed(sim.Main, j, DepthSpent, p.asBlockers(p.holders))
		step.Want = int64(p.reservationDepth)
		p.w.Record(step)
	case p.reserveAt(j, p.earliest(j)):
		return
	}
	p.close(j)
}

func (p *pass) close(j *job) {
	if p.closer == nil {
		p.closer = j
	}
}

// behindCloser is the little that a closed pass does for a job. Depth is left only after a deferral.
func (p *pass) behindCloser(j *job) {
	switch {
	case !p.within(j, soft):
	case p.noReservations() != "":
		p.possible(j)
	case len(p.holders) < p.reservationDepth:
		plan := p.earliest(j)
		if plan == nil || plan.from > p.w.Now || plan.partition != p.partition {
			p.reserveAt(j, plan)
			return
		}
		if p.fullCalendars(plan.shares) == nil {
			p.holders = append(p.holders, j)
			p.start(j, plan.shares, sim.Main, StartsReserved)
		}
	}
	if j.ready() {
		p.shutOut = append(p.shutOut, j)
	}
}

// possible says whether the job could ever run, and defers it if not.
func (p *pass) possible(j *job) bool {
	if p.fitsEmptyCluster(j) {
		return true
	}
	p.deferJob(j, p.hopeless(j))
	return false
}

// reserveAt makes the reservation, or defers the job if there is none or no room to list it.
func (p *pass) reserveAt(j *job, plan *plan) bool {
	if plan == nil {
		p.deferJob(j, p.hopeless(j))
		return false
	}
	if full := p.fullCalendars(plan.shares); full != nil {
		p.deferJob(j, []sim.Blocker{{Kind: sim.BySetting, Job: sim.NoJob, Name: "RESDEPTH", Nodes: full, From: p.w.Now, Until: clock.Never}})
		return false
	}
	p.reserve(j, plan)
	p.holders = append(p.holders, j)
	step := p.planned(j, Reserves)
	step.Have, step.Want = int64(len(p.holders)), int64(p.reservationDepth)
	p.w.Record(step)
	return true
}

func (s *Scheduler) planned(j *job, cause sim.Cause) sim.Step {
	return sim.Step{
		Kind: sim.Planned, By: sim.Main, Job: j.Index, Cause: cause,
		At: j.plan.from, Until: j.plan.from + j.Limit, Nodes: cluster.NodesOf(j.plan.shares),
	}
}

// passesDone is the step that ends the passes, with the jobs that the last one in each partition shut out.
func passesDone(passes []*pass) sim.Step {
	step := sim.Step{Kind: sim.CycleEnded, By: sim.Main, Job: sim.NoJob, Cause: PassesDone}
	partitions, jobs := map[int]bool{}, map[*job]bool{}
	for _, p := range slices.Backward(passes) {
		if !p.w.Recording() || partitions[p.partition] {
			continue
		}
		partitions[p.partition] = true
		shutOut := filter(p.shutOut, func(j *job) bool { return j.ready() && j.plan == nil && !jobs[j] })
		for _, j := range shutOut {
			jobs[j], step.Jobs = true, append(step.Jobs, j.Index)
		}
		if len(shutOut) > 0 {
			step.Blockers = append(step.Blockers, p.asBlocker(p.closer))
		}
	}
	return step
}
