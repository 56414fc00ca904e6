package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// Wheel turns the mouse's wheel at a point of the window, with some keys held.
func (tab *Tab) Wheel(x, y, delta float64, keys kb.Modifier) {
	tab.t.Helper()
	const hair = 1e-9 // a DeltaX of 0 would be left out, and the browser wants both
	_, err := chromedp.Call(tab.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: hair, DeltaY: delta, Modifiers: int64(keys)})
	require.NoError(tab.t, err)
}

// Pinch puts two fingers side by side about a point, and moves them from one distance to another.
func (tab *Tab) Pinch(x, y, from, to float64) {
	tab.t.Helper()
	touch := func(action string, fingers ...*input.TouchPoint) {
		_, err := chromedp.Call(tab.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: input.DispatchTouchEventType("touch" + action), TouchPoints: append([]*input.TouchPoint{}, fingers...),
		})
		require.NoError(tab.t, err)
	}
	const moves = 6
	for i, action := 0.0, "Start"; i <= moves; i, action = i+1, "Move" {
		half := (from + (to-from)*i/moves) / 2
		touch(action, &input.TouchPoint{X: x - half, Y: y, ID: new(1.0)}, &input.TouchPoint{X: x + half, Y: y, ID: new(2.0)})
	}
	touch("End")
}
