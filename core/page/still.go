package page

import (
	"slices"

	"whywait/core/internal/scene"
)

// still is a picture that is seen without the page, so it carries its own sentence and what-ifs.
func still(c *call, g gaze) (string, error) {
	r, err := c.opened()
	if err != nil {
		return "", err
	}
	frame := r.frame(g.Moment.in(r))
	options := r.options(frame, g)
	_, sentence := r.caption(frame, false, g)
	options.Footnotes = slices.Concat([]string{sentence}, r.file.Model.WhatIfs())
	return scene.Draw(frame, options).SVG(12), nil
}
