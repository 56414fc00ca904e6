package site

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"whywait/core/page"
)

// exhibit is a scenario of the site, with what its page shows before the engine has loaded.
type exhibit struct {
	Name, Title, Summary string
	HasLesson            bool
	Steps                int // of its lesson
	FirstStep            *lessonStep
	Opening              json.RawMessage
	Posters              []poster // the first whose Media matches is shown; the last has none
}

// poster is the opening moment as the engine draws it for one kind of screen.
type poster struct {
	File, Media string
	Width       int
	Dark        bool

	Height                              float64
	SVG, Description, Heading, Sentence string
}

// Path is the address of the scenario's page.
func (e *exhibit) Path() string { return "scenarios/" + e.Name + "/" }

// File is the scenario's file among the assets.
func (e *exhibit) File() string { return "scenarios/" + e.Name + ".yaml" }

// Poster is the one for a wide, light screen. A page that has no scenario of its own has none.
func (e *exhibit) Poster() poster {
	if len(e.Posters) == 0 {
		return poster{}
	}
	return e.Posters[len(e.Posters)-1]
}

// exhibitsOf runs the scenarios, and adds their files and posters to the assets.
func exhibitsOf(scenarios []Scenario, assets Files) ([]*exhibit, error) {
	var all []*exhibit
	for _, s := range scenarios {
		name, file := s.Name, s.File
		e, err := newExhibit(name, file, nil)
		if err != nil {
			return nil, fmt.Errorf("scenario %s: %w", name, err)
		}
		e.addTo(assets, file)
		all = append(all, e)
	}
	return all, nil
}

func (e *exhibit) addTo(assets Files, file []byte) {
	assets[e.File()] = file
	for _, p := range e.Posters {
		assets[p.File] = []byte(p.SVG)
	}
}

// newExhibit runs a scenario. Its posters show its opening, unless gaze says what else to look at.
func newExhibit(name string, file []byte, gaze map[string]any) (*exhibit, error) {
	var session page.Session
	var run struct{ Outline *exhibit }
	for op := "open"; run.Outline == nil; op = "extend" {
		if err := ask(&session, map[string]any{"op": op}, file, &run); err != nil {
			return nil, err
		}
	}
	const phone, dark = "(max-width: 600px)", "(prefers-color-scheme: dark)"
	e := run.Outline
	e.Name, e.Title = name, cmp.Or(e.Title, name)
	if e.HasLesson {
		if err := ask(&session, map[string]any{"op": "rehearse"}, file, &e.Steps); err != nil {
			return nil, err
		}
		if err := ask(&session, map[string]any{"op": "lesson"}, file, &e.FirstStep); err != nil {
			return nil, err
		}
	}
	for i, p := range []poster{
		{Media: phone + " and " + dark, Width: 358, Dark: true}, {Media: phone, Width: 358},
		{Media: dark, Width: 880, Dark: true}, {Width: 880},
	} {
		p.File = fmt.Sprintf("posters/%s-%d.svg", name, i)
		look := map[string]any{"op": "look", "moment": e.Opening, "width": p.Width, "height": 270, "dark": p.Dark, "svg": true}
		maps.Copy(look, gaze)
		if err := ask(&session, look, nil, &p); err != nil {
			return nil, err
		}
		e.Posters = append(e.Posters, p)
	}
	return e, nil
}

// ask puts a request to the engine, as the page does.
func ask(session *page.Session, request map[string]any, file []byte, result any) error {
	encoded, err := json.Marshal(request)
	if err != nil {
		return err
	}
	answer, _ := session.Handle(encoded, file)
	reply := struct {
		Result any
		Error  *struct {
			Line  int
			Cause string
		}
	}{Result: result}
	if err := json.Unmarshal(answer, &reply); err != nil || reply.Error == nil {
		return err
	}
	if reply.Error.Line == 0 {
		return errors.New(reply.Error.Cause)
	}
	return fmt.Errorf("line %d: %s", reply.Error.Line, reply.Error.Cause)
}
