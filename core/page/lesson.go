package page

import (
	"bytes"
	"slices"

	"whywait/core/internal/lesson"
	"whywait/core/internal/scenario"
	"whywait/core/internal/scene"
)

// lessonArgs ask for a step of the lesson in the file that comes with the request.
type lessonArgs struct {
	Step   int                `json:"step"`   // from 0
	Turned scenario.Positions `json:"turned"` // null for how the step opens
}

// leaf is all that the page shows of one step of a lesson.
type leaf struct {
	*lesson.Page
	Step     int                `json:"step"`
	Titles   []string           `json:"titles"` // of all the steps
	Finish   int                `json:"finish"` // the step to win or, in a lesson without a goal, to reach
	Turned   scenario.Positions `json:"turned"`
	Controls []knob             `json:"controls"` // those that the reader may turn
	Compare  *knob              `json:"compare"`
	Question *lesson.Page       `json:"question"` // the step before, if this one answers it
	Doubt    string             `json:"doubt"`    // why the text may not fit the run, as after an edit
	Gaze     lessonGaze         `json:"gaze"`
}

type knob struct {
	Index   int      `json:"index"` // in Turned
	Label   string   `json:"label"`
	Choices []string `json:"choices"`
}

type lessonGaze struct {
	Moment   moment      `json:"moment"`
	Zoom     *scene.View `json:"zoom"`
	Selected string      `json:"selected"`
	Pointed  string      `json:"pointed"`
}

// parsed is the file of the last lesson. Each turn of a control asks for it twice, and reading it
// takes longer than running it.
type parsed struct {
	file     []byte
	scenario *scenario.Scenario
}

// scenario is the file that came with the request. It may be shared, so it must not be changed.
func (c *call) scenario() (*scenario.Scenario, error) {
	if c.taught.scenario != nil && bytes.Equal(c.file, c.taught.file) {
		return c.taught.scenario, nil
	}
	return scenario.Parse(c.file)
}

func (c *call) lesson() (*lesson.Lesson, error) {
	file, err := c.scenario()
	if err != nil {
		return nil, err
	}
	c.taught = parsed{c.file, file}
	return lesson.Of(file)
}

func lessonStep(c *call, args lessonArgs) (*leaf, error) {
	l, err := c.lesson()
	if err != nil {
		return nil, err
	}
	f := &leaf{Step: min(max(args.Step, 0), len(l.Steps)-1), Finish: len(l.Steps) - 1, Controls: []knob{}}
	step := l.Steps[f.Step]
	// An address may ask for any positions, but the text is true only of those that the step offers.
	f.Turned = slices.Clone(step.Given)
	for _, i := range step.Turn {
		if i < len(args.Turned) && args.Turned[i] >= 0 && args.Turned[i] < len(l.Controls[i].Choices) {
			f.Turned[i] = args.Turned[i]
		}
		f.Controls = append(f.Controls, knobOf(l, i))
	}
	if step.Compare != scenario.NoControl {
		f.Compare = new(knobOf(l, step.Compare))
	}
	for i, each := range l.Steps {
		if f.Titles = append(f.Titles, each.Title); len(each.Goal) > 0 {
			f.Finish = i
		}
	}
	if f.Page, err = l.Page(f.Step, f.Turned); err != nil {
		return nil, err
	}
	if err := l.Check(&step); err != nil {
		f.Doubt = err.Error()
	}
	f.Gaze = lessonGaze{Moment: momentOf(f.Moment), Selected: step.Job, Pointed: step.Job}
	if step.View != nil {
		f.Gaze.Zoom = &scene.View{From: float64(step.View[0]), Span: float64(step.View[1] - step.View[0]), Magnify: 1}
	}
	if before := f.Step - 1; before >= 0 && len(l.Steps[before].Answers) > 0 {
		f.Question, err = l.Page(before, l.Steps[before].Given)
	}
	return f, err
}

func knobOf(l *lesson.Lesson, index int) knob {
	k := knob{Index: index, Label: l.Controls[index].Label}
	for _, choice := range l.Controls[index].Choices {
		k.Choices = append(k.Choices, choice.Label)
	}
	return k
}
