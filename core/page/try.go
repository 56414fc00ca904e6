package page

import (
	"fmt"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/explain"
	"whywait/core/internal/scene"
	"whywait/core/internal/sim"
)

type tryArgs struct {
	Remedy int     `json:"remedy"` // its place among the explanation's
	Width  float64 `json:"width"`
	Dark   bool    `json:"dark"`
}

// future is a forecast, drawn at the moment when a remedy has started the job.
type future struct {
	Caption     string `json:"caption"`
	Description string `json:"description"`
	SVG         string `json:"svg"`
}

// tryRemedy draws the forecast without a remedy and with it, at one moment and on one scale.
func tryRemedy(c *call, args tryArgs) (both [2]future, err error) {
	r, err := c.inquiring()
	if err != nil {
		return both, err
	}
	remedy, err := r.remedy(args.Remedy)
	if err != nil {
		return both, err
	}
	var worlds [2]*sim.World
	for i, change := range []*explain.Remedy{nil, remedy} {
		run, err := r.inquiry.Forecast(change)
		if err != nil {
			return both, err
		}
		run.RunTo(clock.Time(remedy.Start))
		worlds[i] = run.World
	}
	view := scene.Around(clock.Time(r.inquiry.At), worlds[:]...)
	for i, w := range worlds {
		job := find(w, r.inquiry.ID)
		frame := sim.Frame{Moment: sim.Moment{Time: w.Now, Step: sim.AllSteps}, World: w}
		drawn := scene.Draw(frame, scene.Options{Width: max(args.Width, 200), MaxHeight: 200, View: view, Dark: args.Dark, NoLegend: true, Selected: job})
		both[i] = future{fate(w, job, r.inquiry.ForecastStart), drawn.Description, drawn.SVG(0)}
	}
	return both, nil
}

func fate(w *sim.World, job *sim.Job, forecast *int64) string {
	say := func(t clock.Time) string { return w.Calendar.Say(t, w.Now) }
	switch {
	case job.Start < clock.Never:
		return fmt.Sprintf("at %s job %s starts on %s.", say(w.Now), job.ID, w.HostList(cluster.NodesOf(job.Shares)))
	case forecast == nil:
		return fmt.Sprintf("at %s job %s has not started, and it never will.", say(w.Now), job.ID)
	}
	return fmt.Sprintf("at %s job %s is still waiting, until %s.", say(w.Now), job.ID, say(w.Calendar.Floor(clock.Time(*forecast), clock.Minute)))
}
