package textbook

import (
	"slices"

	"whywait/core/internal/clock"
)

// profile is a count of free processors over time, as levels in order. The last lasts for ever.
type profile []level

type level struct {
	from clock.Time
	free int
}

// earliest is the first time from which that many processors stay free for that long.
func (p profile) earliest(length clock.Time, procs int) clock.Time {
	start := p[0].from
	for i, l := range p[:len(p)-1] {
		if next := p[i+1].from; l.free < procs {
			start = next
		} else if next >= start+length {
			break
		}
	}
	return start
}

// rise frees processors for good, at a time no earlier than the last level's.
func (p *profile) rise(at clock.Time, procs int) {
	if last := (*p)[len(*p)-1]; last.from < at {
		*p = append(*p, level{at, last.free})
	}
	(*p)[len(*p)-1].free += procs
}

// add frees processors for a stretch of time, or takes them if procs is negative.
func (p *profile) add(from, length clock.Time, procs int) {
	first := p.split(0, from)
	end := p.split(first, from+length)
	for i := first; i < end; i++ {
		(*p)[i].free += procs
	}
}

// split makes a level begin at t, and gives its place, which is not before i.
func (p *profile) split(i int, t clock.Time) int {
	levels := *p
	for i < len(levels) && levels[i].from < t {
		i++
	}
	if i == len(levels) || levels[i].from > t {
		*p = slices.Insert(levels, i, level{t, levels[i-1].free})
	}
	return i
}
