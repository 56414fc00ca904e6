package scene

import (
	"math"

	"whywait/core/shape"
)

const (
	manyBlocks = 3000 // up to this many, even the smallest is drawn as itself
	cell       = 3.0  // pixels
	shades     = 4
)

// specks merges jobs that are too small to see into a grid, shaded by how full each cell is.
type specks struct {
	plot    rect
	columns int
	cover   []float64 // nil while there are few blocks
}

func newSpecks(plot rect, blocks int) *specks {
	s := &specks{plot: plot, columns: int(plot.w/cell) + 1}
	if blocks > manyBlocks {
		s.cover = make([]float64, s.columns*(int(plot.h/cell)+1))
	}
	return s
}

// absorb takes the block if it is a speck. What lies right of now counts half, as it is drawn paler.
func (s *specks) absorb(b block, now float64) bool {
	if s.cover == nil || (b.area.w >= 2 && b.area.h >= 2) {
		return false
	}
	r := rect{(b.area.x - s.plot.x) / cell, (b.area.y - s.plot.y) / cell, b.area.w / cell, b.area.h / cell}
	for y := math.Floor(r.y); y < r.bottom(); y++ {
		for x := math.Floor(r.x); x < r.right(); x++ {
			part, weight := r.within(rect{x, y, 1, 1}), 1.0
			if s.plot.x+x*cell >= now {
				weight = 0.5
			}
			s.cover[min(int(y)*s.columns+int(x), len(s.cover)-1)] += part.w * part.h * weight
		}
	}
	return true
}

// draw makes one box of each row's neighbouring cells of one shade.
func (s *specks) draw(d *drawing) {
	shade := func(i int) float64 { return math.Ceil(min(s.cover[i], 1)*shades - 0.01) }
	for first := 0; first < len(s.cover); {
		end := first + 1
		for end%s.columns != 0 && shade(end) == shade(first) {
			end++
		}
		if shade(first) > 0 {
			r := rect{s.plot.x + float64(first%s.columns)*cell, s.plot.y + float64(first/s.columns)*cell, float64(end-first) * cell, cell}
			d.box(ground, 0, r.within(s.plot), shape.Shape{Fill: d.theme.tint(d.theme.jobs[0], float32(shade(first)/shades))})
		}
		first = end
	}
}
