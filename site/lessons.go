package site

import (
	"cmp"
	"slices"

	"whywait/core/page"
	"whywait/scenarios"
)

// chapter is a run of lessons under one heading.
type chapter struct {
	Title   string
	First   int // the number of its first lesson
	Lessons []*exhibit
}

type term struct{ Name, ID, Meaning string }

// lessonStep is as much of a step as a page shows before the engine has loaded.
type lessonStep struct {
	Titles []string // of all the steps
	Say    [][]struct {
		Text, Kind string
		Term       *term
	}
}

// LessonPath is the address of the scenario's lesson.
func (e *exhibit) LessonPath() string { return "lessons/" + e.Name + "/" }

func withLessons(exhibits []*exhibit) []*exhibit {
	return slices.DeleteFunc(slices.Clone(exhibits), func(e *exhibit) bool { return !e.HasLesson })
}

// lessonPages are the list of lessons, each lesson, and the glossary.
func lessonPages(exhibits []*exhibit) ([]document, error) {
	var terms []term
	if err := ask(&page.Session{}, map[string]any{"op": "glossary"}, nil, &terms); err != nil {
		return nil, err
	}
	lessons := withLessons(exhibits)
	all := []document{
		{
			Path: "lessons/", Template: "lessons.html", Script: "lessons-page.js", Title: "Lessons",
			Description: "A short course on why jobs wait: backfill, limits, fair share, maintenance and more.", Data: chaptersOf(lessons),
		},
		{Path: "glossary/", Template: "glossary.html", Title: "Glossary", Description: "The words of batch scheduling.", Data: terms},
	}
	for _, e := range lessons {
		all = append(all, document{
			Path: e.LessonPath(), Template: "scenario.html", Script: "scenario-page.js", Title: e.Title, Description: e.Summary,
			Data: scenarioData{exhibit: e, All: lessons, Teaching: true},
		})
	}
	return all, nil
}

func chaptersOf(lessons []*exhibit) []chapter {
	var chapters []chapter
	for i, e := range lessons {
		title := cmp.Or(scenarios.Chapter(e.Name), "From this site")
		if len(chapters) == 0 || chapters[len(chapters)-1].Title != title {
			chapters = append(chapters, chapter{Title: title, First: i + 1})
		}
		last := &chapters[len(chapters)-1]
		last.Lessons = append(last.Lessons, e)
	}
	return chapters
}

// NextLesson is the one that follows the page's, or nil.
func (d scenarioData) NextLesson() *exhibit {
	if next := slices.Index(d.All, d.exhibit) + 1; d.Teaching && next < len(d.All) {
		return d.All[next]
	}
	return nil
}
