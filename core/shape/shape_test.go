package shape

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var sample = Picture{Width: 640, Height: 300.5, Paper: 0xfcfaf6ff, Shapes: []Shape{
	{Key: 7, Kind: Box, Pattern: Crossed, Dashed: true, X: 1, Y: 2, W: 3, H: 4, Radius: 5, Size: 1.5, Fill: 0x11223344, Ink: 0xaabbccdd},
	{Kind: Label, Bold: true, Align: Right, Size: 12, Text: "作业 5+0"},
	{Key: 9, Kind: Line, W: -3},
}}

func TestAPictureSurvivesPacking(t *testing.T) {
	got, err := Unpack(sample.Pack())
	require.NoError(t, err)
	assert.Equal(t, sample, got)
}

func TestACutPictureIsAnError(t *testing.T) {
	data := sample.Pack()
	for _, length := range []int{0, headBytes + 1, headBytes + 2*shapeBytes + 2, len(data) - 1} {
		_, err := Unpack(data[:length])
		assert.ErrorIs(t, err, errCut, "at %d bytes", length)
	}
}

func TestTween(t *testing.T) {
	const black = 0x000000ff
	from := []Shape{{Key: 1, X: 0, Fill: black}, {Key: 2, Fill: black}, {X: 5, Fill: black}}
	to := []Shape{{Key: 1, X: 100, Fill: black}, {Key: 3, Fill: black}, {X: 50, Fill: black}}
	tween := NewTween(from, to)

	early := tween.Append(nil, 0.2)
	require.Len(t, early, 4)
	assert.InDelta(t, 48.8, early[0].X, 0.01, "what stays glides")
	assert.Equal(t, Color(0x33), early[1].Fill, "what comes fades in")
	assert.Equal(t, to[2], early[2], "what has no key is there at once")
	assert.Equal(t, Shape{Key: 2, Fill: 0x66}, early[3], "what leaves fades out")
	assert.Equal(t, to, tween.Append(nil, 1), "it ends at the true state")
}

func TestMixingWithNothingKeepsTheHue(t *testing.T) {
	assert.Equal(t, Color(0xff000080), Color(0).Mix(0xff0000ff, 0.5))
	assert.Equal(t, Color(0x800080ff), Color(0x0000ffff).Mix(0xff0000ff, 0.5))
}
