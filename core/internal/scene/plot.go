package scene

import (
	"math"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/shape"
)

// Lengths, in CSS pixels.
const (
	headHeight = 30 // above the rows, for "now"
	axisHeight = 30 // below them, for the times
	tallestRow = 54
	phoneRow   = 36
	namedRow   = 24 // a row with room for its labels
	narrow     = 560
	nameLength = 12 // letters
)

// plot is the area of the rows, and where nodes and times fall in it.
type plot struct {
	rect
	view  View
	now   float64
	nodes int
	row   float64 // the height of one node
}

func newPlot(w *sim.World, o Options, top float64) plot {
	p := plot{view: o.View, now: float64(w.Now), nodes: max(len(w.Nodes), 1)}
	p.view.Span, p.view.Magnify = max(p.view.Span, minSpan), max(p.view.Magnify, 1)
	nodes := float64(p.nodes)
	if p.view.Rows < 1 || p.view.Rows > nodes {
		p.view.Rows = nodes
	}
	p.view.Top = min(max(p.view.Top, 0), nodes-p.view.Rows)

	longest := ""
	for _, node := range w.Nodes {
		if len(node.Name) > len(longest) {
			longest = node.Name
		}
	}
	left := math.Ceil(textWidth(shorten(longest, nameLength), shape.Shape{Size: 13, Bold: true})) + 12
	row := float64(tallestRow)
	if o.Width < narrow {
		row = phoneRow
	}
	p.rect = rect{left, top + headHeight, max(o.Width-left-4, 1), min(nodes*row, max(o.MaxHeight, row))}
	p.row = p.h / p.view.Rows
	return p
}

func (p plot) xOf(t clock.Time) float64 {
	return p.x + p.w*p.view.along(float64(t), p.now)/p.view.Span
}

func (p plot) timeAt(x float64) clock.Time {
	return clock.Time(p.view.timeAt((x-p.x)/p.w*p.view.Span, p.now))
}

// area is the visible part of a band over a stretch of time. It may be empty.
func (p plot) area(b band, from, until clock.Time) rect {
	left, right := max(p.xOf(from), p.x), min(p.xOf(until), p.right())
	r := rect{left, p.y + (b.top-p.view.Top)*p.row, right - left, (b.bottom - b.top) * p.row}
	if r = r.within(p.rect); r.empty() {
		return rect{}
	}
	return r
}

// gap is the space that is left above and below a box.
func (p plot) gap() float64 { return math.Floor(min(p.row/12, 3)) }

// band is a stretch of the axis of nodes: node 2 lies from 2 to 3, and half its CPUs from 2 to 2.5.
type band struct{ top, bottom float64 }

func (b band) holds(node int) bool { return b.top < float64(node+1) && float64(node) < b.bottom }

// join adds a band, as part of the last one if they touch.
func join(bands []band, b band) []band {
	if last := len(bands) - 1; last >= 0 && bands[last].bottom == b.top {
		bands[last].bottom = b.bottom
		return bands
	}
	return append(bands, b)
}

func bandsOf(nodes []int) []band {
	var bands []band
	for _, node := range nodes {
		bands = join(bands, band{float64(node), float64(node + 1)})
	}
	return bands
}
