package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	"whywait/core/internal/scene"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/sim"
)

// run is a scenario that is open.
type run struct {
	file    *scenario.Scenario
	replay  *sim.Replay
	framing scene.Framing
	end     clock.Time
	recent  sim.Frame // hovering and zooming ask for the same one again
	explaining
}

func (r *run) frame(m sim.Moment) sim.Frame {
	if r.recent.World == nil || r.recent.Moment != m {
		r.recent = r.replay.At(m)
	}
	return r.recent
}

type openArgs struct {
	Scheduler string   `json:"scheduler"`
	Release   string   `json:"release"`
	Set       []string `json:"set"`
	Turned    []int    `json:"turned"` // the positions of its lesson's controls
}

// progress is how far a run has been played. The page sends "extend" until there is an outline, and
// cancels by not sending it. Until then the run that had the name before stays open.
type progress struct {
	Share   float64  `json:"share"` // of the timeline
	Outline *outline `json:"outline"`
}

// outline is what stays the same at every moment of a run.
type outline struct {
	Title     string       `json:"title"`
	Scheduler string       `json:"scheduler"`
	Summary   string       `json:"summary"`
	End       clock.Time   `json:"end"`
	Ends      [2]string    `json:"ends"`  // the wall clock at 0 and at End
	Marks     []clock.Time `json:"marks"` // when jobs start, if they are few
	Opening   moment       `json:"opening"`
	WhatIfs   []string     `json:"whatIfs"`
	Notes     []string     `json:"notes"`
	Refused   []refusal    `json:"refused"`
	HasLesson bool         `json:"hasLesson"`
}

type refusal struct {
	When    string `json:"when"`
	Do      string `json:"do"`
	Message string `json:"message"`
}

const (
	secondsAtOnce = 200 // of those in which anything happens, so that other requests get their turn
	maxMarks      = 100
	maxRefusals   = 100
)

func open(c *call, args openArgs) (progress, error) {
	file, err := scenario.Parse(c.file)
	if err != nil {
		return progress{}, err
	}
	if file, err = file.Turned(args.Turned); err != nil {
		return progress{}, err
	}
	if err := file.Change(args.Scheduler, args.Release, args.Set); err != nil {
		return progress{}, err
	}
	start, err := schedulers.Start(file)
	if err != nil {
		return progress{}, err
	}
	if c.runs == nil {
		c.runs, c.loading = map[string]*run{}, map[string]*run{}
	}
	c.loading[c.Run] = &run{file: file, replay: sim.NewReplay(start)}
	return extend(c, struct{}{})
}

func extend(c *call, _ struct{}) (progress, error) {
	r, ok := c.loading[c.Run]
	if !ok {
		return progress{}, errors.New("no run is being opened")
	}
	if !r.replay.Extend(secondsAtOnce) {
		last := clock.Time(1)
		if events := r.file.Timeline; len(events) > 0 {
			last = max(last, events[len(events)-1].At)
		}
		return progress{Share: min(float64(r.replay.Final().Now)/float64(last), 1)}, nil
	}
	r.end = max(r.replay.Final().Now, r.file.Now)
	r.framing = scene.Fit(r.replay, r.file.Now)
	c.runs[c.Run].endInquiry()
	c.runs[c.Run] = r
	delete(c.loading, c.Run)
	return progress{1, r.outline()}, nil
}

func (r *run) outline() *outline {
	w := r.replay.Final()
	o := &outline{
		Title: r.file.Title, Scheduler: r.file.Scheduler, Summary: r.file.Summary, End: r.end, Opening: momentOf(r.opening()),
		Ends:    [2]string{w.Calendar.Say(0, 0), w.Calendar.Say(r.end, 0)},
		WhatIfs: []string{}, Notes: []string{}, Marks: []clock.Time{}, Refused: []refusal{}, HasLesson: r.file.Lesson != nil,
	}
	for _, note := range w.Notes {
		if strings.HasPrefix(note, "What-if") {
			o.WhatIfs = append(o.WhatIfs, note)
		} else {
			o.Notes = append(o.Notes, note)
		}
	}
	for _, each := range w.Refused[:min(len(w.Refused), maxRefusals)] {
		o.Refused = append(o.Refused, refusal{w.Calendar.Say(each.At, 0), each.Do, each.Message})
	}
	if more := len(w.Refused) - maxRefusals; more > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("%d more commands were refused than are listed here.", more))
	}
	for _, job := range w.Jobs {
		if job.Start < clock.Never && len(w.Jobs) <= maxMarks && !slices.Contains(o.Marks, job.Start) {
			o.Marks = append(o.Marks, job.Start)
		}
	}
	return o
}

// opening is the first step of the second that the scenario is about, or of its backfill cycle.
func (r *run) opening() sim.Moment {
	frame := r.frame(sim.Moment{Time: r.file.Now})
	if i := slices.IndexFunc(frame.Steps, func(s sim.Step) bool { return s.Kind == sim.CycleBegan && s.By == sim.Backfill }); i >= 0 {
		frame.Moment.Step = i
	}
	return frame.Moment
}
