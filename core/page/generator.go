//go:build !js

package page

import "whywait/core/internal/lesson"

// Only the site's generator makes these requests, so no browser downloads them.
func init() {
	handlers["rehearse"] = handle(rehearse)
	handlers["glossary"] = handle(glossary)
}

// rehearse checks the whole lesson in the file, and gives the number of its steps.
func rehearse(c *call, _ struct{}) (int, error) {
	l, err := c.lesson()
	if err != nil {
		return 0, err
	}
	rehearsals, err := l.Rehearse()
	return len(rehearsals), err
}

func glossary(*call, struct{}) ([]lesson.Term, error) { return lesson.Glossary, nil }
