package scene

import "whywait/core/internal/clock"

// Box is a rectangle of the picture.
type Box struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

func (r rect) box() Box { return Box{r.x, r.y, r.w, r.h} }

// Rows is the area of the rows of nodes.
func (s *Scene) Rows() Box { return s.plot.box() }

// View is the part of the run that is in sight.
func (s *Scene) View() View { return s.plot.view }

// TimeAt is the time at an x, even beyond the edges.
func (s *Scene) TimeAt(x float64) clock.Time { return s.plot.timeAt(x) }

// NodeAt is the place of a y on the axis of nodes: node 2 lies from 2 to 3.
func (s *Scene) NodeAt(y float64) float64 { return s.plot.view.Top + (y-s.plot.y)/s.plot.row }

// Area is the visible part of the nodes from first to last, over a stretch of time.
func (s *Scene) Area(first, last int, from, until clock.Time) Box {
	return s.plot.area(band{float64(first), float64(last + 1)}, from, until).box()
}

// Boxes has, for each job that is drawn in the rows, the last of its boxes there.
func (s *Scene) Boxes() map[int]Box {
	boxes := map[int]Box{}
	for _, t := range s.targets {
		if t.overlaps(s.plot.rect) {
			boxes[t.job] = t.box()
		}
	}
	return boxes
}
