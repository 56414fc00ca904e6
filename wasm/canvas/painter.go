//go:build js

package main

import (
	_ "embed"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"whywait/core/shape"
)

//go:embed box.kage
var boxShader []byte

// The coats of box.kage beyond the patterns.
const (
	outlineCoat = 10
	dashedCoat  = 20
)

// painter turns boxes and lines into quads for one shader, so that a picture takes few draw calls.
type painter struct {
	shader   *ebiten.Shader
	labels   *typesetter
	screen   *ebiten.Image
	scale    float32
	vertices []ebiten.Vertex
	indices  []uint16
}

// quad is a rounded box about its centre, turned so that its width lies along cos, sin.
type quad struct{ x, y, halfW, halfH, radius, cos, sin float32 }

func newPainter() (*painter, error) {
	shader, err := ebiten.NewShader(boxShader)
	return &painter{shader: shader, labels: newTypesetter()}, err
}

func (p *painter) paint(screen *ebiten.Image, shapes []shape.Shape, scale float32) {
	p.screen, p.scale = screen, scale
	for i := range shapes {
		switch s := &shapes[i]; s.Kind {
		case shape.Box:
			p.box(s)
		case shape.Line:
			p.line(s)
		case shape.Label:
			p.flush()
			p.labels.draw(screen, s, scale)
		}
	}
	p.flush()
}

func (p *painter) box(s *shape.Shape) {
	q := quad{s.X + s.W/2, s.Y + s.H/2, s.W / 2, s.H / 2, min(s.Radius, s.W/2, s.H/2), 1, 0}
	p.coat(q, s.Fill, 0)
	if s.Pattern != shape.Plain {
		p.coat(q, s.Ink.Fade(shape.PatternInk), float32(s.Pattern))
	}
	switch {
	case s.Size > 0 && s.Dashed:
		p.coat(q, s.Ink, dashedCoat+s.Size)
	case s.Size > 0:
		p.coat(q, s.Ink, outlineCoat+s.Size)
	}
}

func (p *painter) line(s *shape.Shape) {
	if length := float32(math.Hypot(float64(s.W), float64(s.H))); length > 0 {
		p.coat(quad{s.X + s.W/2, s.Y + s.H/2, length / 2, s.Size / 2, 0, s.W / length, s.H / length}, s.Ink, 0)
	}
}

func (p *painter) coat(q quad, color shape.Color, coat float32) {
	r, g, b, a := color.Channels()
	if a == 0 {
		return
	}
	if len(p.vertices)+4 > math.MaxUint16 {
		p.flush()
	}
	first := uint16(len(p.vertices))
	p.indices = append(p.indices, first, first+1, first+2, first+1, first+2, first+3)
	for _, corner := range [4][2]float32{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		x, y := corner[0]*(q.halfW+1), corner[1]*(q.halfH+1) // a pixel more, for the soft edge
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: (q.x + x*q.cos - y*q.sin) * p.scale, DstY: (q.y + x*q.sin + y*q.cos) * p.scale, SrcX: x, SrcY: y,
			ColorR: r * a, ColorG: g * a, ColorB: b * a, ColorA: a,
			Custom0: q.halfW, Custom1: q.halfH, Custom2: q.radius, Custom3: coat,
		})
	}
}

func (p *painter) flush() {
	if len(p.indices) == 0 {
		return
	}
	p.screen.DrawTrianglesShader(p.vertices, p.indices, p.shader, &ebiten.DrawTrianglesShaderOptions{
		Uniforms: map[string]any{
			"Scale": p.scale, "Tile": shape.Tile, "DotRadius": shape.DotRadius, "Dash": []float32{shape.Dash, shape.Gap},
		},
	})
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}
