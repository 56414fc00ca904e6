//go:build js

// Canvas draws packed pictures with Ebiten, and eases from each to the next. It runs in a frame of
// its own, takes no input and decides nothing. It defines the global whywaitDraw(picture, ms), and
// calls whywaitRest() whenever it has drawn the last picture in full.
package main

import (
	"image/color"
	"slices"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"whywait/core/shape"
)

type canvas struct {
	painter *painter
	paper   shape.Color
	tween   shape.Tween
	began   time.Time
	takes   time.Duration
	shown   []shape.Shape
	size    [2]float64
	dirty   bool
}

func main() {
	painter, err := newPainter()
	if err != nil {
		panic(err)
	}
	c := &canvas{painter: painter}
	js.Global().Set("whywaitDraw", js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := make([]byte, args[0].Length())
		js.CopyBytesToGo(data, args[0])
		picture, err := shape.Unpack(data)
		if err != nil {
			panic(err)
		}
		c.show(picture, time.Duration(args[1].Int())*time.Millisecond)
		return nil
	}))
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(c, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		panic(err)
	}
}

// show sets out from whatever is on the screen, which may be half way to the last picture.
func (c *canvas) show(picture shape.Picture, takes time.Duration) {
	c.tween = shape.NewTween(slices.Clone(c.shown), picture.Shapes)
	c.paper, c.began, c.takes, c.dirty = picture.Paper, time.Now(), takes, true
}

func (c *canvas) Update() error { return nil }

func (c *canvas) Draw(screen *ebiten.Image) {
	if !c.dirty || c.paper == 0 {
		return
	}
	progress := float32(1)
	if elapsed := time.Since(c.began); elapsed < c.takes {
		progress = float32(elapsed) / float32(c.takes)
	}
	c.shown = c.tween.Append(c.shown[:0], progress)
	screen.Fill(color.RGBA{R: uint8(c.paper >> 24), G: uint8(c.paper >> 16), B: uint8(c.paper >> 8), A: 255})
	c.painter.paint(screen, c.shown, float32(ebiten.Monitor().DeviceScaleFactor()))
	if c.dirty = progress < 1; !c.dirty {
		js.Global().Call("whywaitRest")
	}
}

// LayoutF gives the screen one pixel for each of the device's.
func (c *canvas) LayoutF(width, height float64) (float64, float64) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	if size := [2]float64{max(width*scale, 1), max(height*scale, 1)}; size != c.size {
		c.size, c.dirty = size, true
	}
	return c.size[0], c.size[1]
}

// Layout is never called, since there is LayoutF.
func (c *canvas) Layout(width, height int) (int, int) { return width, height }
