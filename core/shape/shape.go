// Package shape is a picture as a flat list of boxes, lines and labels: how it is packed to travel
// from the engine to the canvas, and how one picture eases into the next. It imports nothing of the
// engine. It serves the site of the same build, and is no stable API.
package shape

import "fmt"

// Picture is shapes on paper, back to front. Lengths are in CSS pixels.
type Picture struct {
	Width, Height float32
	Paper         Color
	Shapes        []Shape
}

// Shape is a box, a line or a label.
type Shape struct {
	Key     uint32 // the same in two pictures for what is the same thing; 0 is never eased
	Kind    Kind
	Pattern Pattern // over a box's fill, in Ink
	Dashed  bool    // a box's outline
	Bold    bool
	Align   Align

	X, Y, W, H float32
	Radius     float32 // of a box's corners
	Size       float32 // the width of an outline or a line, or the size of type
	Fill, Ink  Color
	Text       string
}

// Kind says how a shape's fields are read.
type Kind uint8

// The kinds of shape.
const (
	Box   Kind = iota // its outline lies inside its bounds
	Line              // from X, Y to X+W, Y+H
	Label             // its baseline is at Y
)

// Pattern tells boxes apart without colour. Patterns are fixed to the paper, not to the box.
type Pattern uint8

// The patterns.
const (
	Plain Pattern = iota
	Dotted
	Hatched
	Crossed
)

// Align says which part of a label is at X.
type Align uint8

// The alignments, which count halves of the label's width.
const (
	Left Align = iota
	Center
	Right
)

// What every renderer must agree on.
const (
	Font       = `"Helvetica Neue", Helvetica, Arial, "Liberation Sans", sans-serif`
	Tile       = 7.0  // the period of the patterns
	PatternInk = 0.42 // their opacity
	DotRadius  = 0.9
	Dash, Gap  = 5.0, 3.0
)

// Color is 0xRRGGBBAA, not premultiplied. The zero value draws nothing.
type Color uint32

// Channels are red, green, blue and alpha, from 0 to 1.
func (c Color) Channels() (r, g, b, a float32) {
	return float32(c>>24) / 255, float32(c>>16&255) / 255, float32(c>>8&255) / 255, float32(c&255) / 255
}

// Hex is the colour as CSS writes it, without its alpha.
func (c Color) Hex() string { return fmt.Sprintf("#%06x", uint32(c>>8)) }

// Fade multiplies the opacity.
func (c Color) Fade(opacity float32) Color {
	return c&^255 | Color(float32(c&255)*opacity+0.5)
}

// Mix goes the share t of the way to another colour.
func (c Color) Mix(to Color, t float32) Color {
	switch {
	case c&255 == 0:
		return to.Fade(t)
	case to&255 == 0:
		return c.Fade(1 - t)
	}
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		mixed |= Color(lerp(float32(c>>shift&255), float32(to>>shift&255), t)+0.5) << shift
	}
	return mixed
}

func lerp(from, to, t float32) float32 { return from + (to-from)*t }
