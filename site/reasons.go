package site

import (
	"fmt"
	"strings"

	"whywait/core"
)

// reasonData is one reason's page.
type reasonData struct {
	core.Reason
	User, Admin []phrase
	Exhibit     *exhibit
	Now         int64
}

// phrase is a stretch of prose, or a command within it.
type phrase struct {
	Text string
	Code bool
}

type family struct {
	Name    string
	Reasons []reasonData
}

// Path is the address of the reason's page.
func (r reasonData) Path() string { return "reasons/" + r.Code + "/" }

// reasonPages makes the reference of reasons, and adds its scenarios and their posters to the assets.
func reasonPages(assets Files) ([]document, error) {
	var all []document
	var families []family
	for _, reason := range core.Reasons() {
		data, err := newReasonData(reason)
		if err != nil {
			return nil, fmt.Errorf("reason %s: %w", reason.Code, err)
		}
		data.Exhibit.addTo(assets, []byte(reason.Scenario))
		all = append(all, document{
			Path: data.Path(), Template: "reason.html", Script: "reason-page.js",
			Title: reason.Code + ": " + reason.Title, Description: reason.Meaning, Data: data,
		})
		if families == nil || families[len(families)-1].Name != reason.Family {
			families = append(families, family{Name: reason.Family})
		}
		last := &families[len(families)-1]
		last.Reasons = append(last.Reasons, data)
	}
	return append(all, document{
		Path: "reasons/", Template: "reasons.html", Script: "reason-page.js", Title: "Pending reasons",
		Description: "What each of Slurm's and Maui's pending reasons means, and what to do about it.", Data: families,
	}), nil
}

func newReasonData(reason core.Reason) (reasonData, error) {
	data := reasonData{Reason: reason, User: phrases(reason.User), Admin: phrases(reason.Admin)}
	scenario, err := core.Load([]byte(reason.Scenario), core.Changes{})
	if err != nil {
		return data, err
	}
	data.Now = scenario.Now()
	gaze := map[string]any{"moment": map[string]any{"time": data.Now}, "selected": reason.Job}
	data.Exhibit, err = newExhibit("reason-"+reason.Code, []byte(reason.Scenario), gaze)
	return data, err
}

// phrases finds the commands in a text, which the catalogue puts in quotation marks.
func phrases(text string) (all []phrase) {
	for i, piece := range strings.Split(strings.ReplaceAll(text, "”", "“"), "“") {
		all = append(all, phrase{piece, i%2 == 1})
	}
	return all
}
