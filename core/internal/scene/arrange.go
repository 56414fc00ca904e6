package scene

import (
	"cmp"
	"slices"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/sim"
)

// block is one rectangle of a job's run or plan. A job has several if its nodes are not neighbours.
type block struct {
	job         *sim.Job
	part        int // counts the job's blocks
	planned     bool
	band        band
	from, until clock.Time // a running job's ends at its limit
	area        rect
}

// stay is a run or a plan.
type stay struct {
	job         *sim.Job
	planned     bool
	firstPart   int
	from, until clock.Time
	shares      []cluster.Share
}

// arrange lays out the runs and plans that are in sight.
func (p plot) arrange(w *sim.World) []block {
	first, last := p.timeAt(p.x)-1, p.timeAt(p.right())+1
	seats := make([][]seat, len(w.Nodes))
	var blocks []block
	var bands []band
	for _, s := range stays(w) {
		if s.from > last {
			continue
		}
		bands = bands[:0]
		for _, share := range s.shares {
			node, cpus := float64(share.Node), w.Nodes[share.Node].CPUs
			if share.CPUs <= 0 || share.CPUs >= cpus {
				bands = join(bands, band{node, node + 1})
				continue
			}
			// Those out of sight take seats too, or panning would move the others.
			for _, got := range take(&seats[share.Node], share.CPUs, cpus, s) {
				bands = join(bands, band{node + float64(got.first)/float64(cpus), node + float64(got.end)/float64(cpus)})
			}
		}
		if s.until < first {
			continue
		}
		for i, b := range bands {
			if area := p.area(b, s.from, s.until); !area.empty() {
				blocks = append(blocks, block{s.job, s.firstPart + i, s.planned, b, s.from, s.until, area})
			}
		}
	}
	return blocks
}

// stays lists the runs in order of time, and then the plans.
func stays(w *sim.World) []stay {
	var runs, plans []stay
	for _, job := range w.Jobs {
		for i, run := range job.Earlier {
			runs = append(runs, stay{job, false, (i + 1) * cluster.MaxNodes, run.Start, run.End, run.Shares})
		}
		if job.State == sim.Running {
			runs = append(runs, stay{job, false, 0, job.Start, max(job.Start+job.Limit, w.Now), job.Shares})
		} else if job.Start < clock.Never {
			runs = append(runs, stay{job, false, 0, job.Start, job.End, job.Shares})
		}
	}
	for _, plan := range w.Plans {
		plans = append(plans, stay{w.Jobs[plan.Job], true, 0, max(plan.From, w.Now), plan.Until, plan.Shares})
	}
	byStart := func(a, b stay) int { return cmp.Compare(a.from, b.from) }
	slices.SortStableFunc(runs, byStart)
	slices.SortStableFunc(plans, byStart)
	return append(runs, plans...)
}

// seat is a range of a node's CPUs in the picture, and until when it is taken.
type seat struct {
	first, end int
	until      clock.Time
}

// take seats a stay on the first free CPUs of a shared node. A plan that was rounded into a running
// job's time may find too few, and then lies over it.
func take(taken *[]seat, want, cpus int, s stay) []seat {
	*taken = slices.DeleteFunc(*taken, func(other seat) bool { return other.until <= s.from })
	var got []seat
	next, left := 0, want
	for _, other := range append(*taken, seat{first: cpus}) {
		if n := min(other.first-next, left); n > 0 {
			got, left = append(got, seat{next, next + n, s.until}), left-n
		}
		next = max(next, other.end)
	}
	if left > 0 {
		got = []seat{{0, want, s.until}}
	}
	*taken = append(*taken, got...)
	slices.SortFunc(*taken, func(a, b seat) int { return a.first - b.first })
	return got
}
