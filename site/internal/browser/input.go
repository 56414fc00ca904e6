package browser

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// aim gives the middle of an element that can be clicked. Until a click lands on it, window.missed
// is true, and clicks elsewhere are kept from the page: the element may yet move, or be replaced.
const aim = `((selector) => {
	const element = document.querySelector(selector);
	if (!element?.checkVisibility() || element.matches(":disabled")) return null;
	const middle = () => {
		const { left, top, width, height } = element.getClientRects()[0];
		const [x, y] = [left + width / 2, top + height / 2];
		return element.contains(document.elementFromPoint(x, y)) && { x, y };
	};
	if (!middle()) element.scrollIntoView({ block: "center" });
	if (!middle()) return null;
	window.aiming?.abort();
	const { signal } = (window.aiming = new AbortController());
	window.missed = true;
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, (event) => {
			if (!event.isTrusted) return;
			if (!event.target.closest(selector)) event.preventDefault(), event.stopImmediatePropagation();
			else if (type === "click") window.missed = false, aiming.abort();
		}, { capture: true, signal });
	}
	return middle();
})(%q)`

// Hit clicks an element with the mouse, as soon as it can be clicked.
func (tab *Tab) Hit(selector string) {
	tab.t.Helper()
	for range 20 {
		at := await[struct{ X, Y float64 }](tab, fmt.Sprintf(aim, selector), "found")
		tab.Do(chromedp.MouseClickXY(at.X, at.Y))
		if !await[bool](tab, "true", "window.missed === true") {
			return
		}
		tab.painted()
	}
	require.FailNow(tab.t, "no click lands on "+selector)
}

// Click is Hit, and lets the page settle.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Hit(selector)
	tab.Settle()
}

// ClickAt clicks a point of the window.
func (tab *Tab) ClickAt(x, y float64) {
	tab.t.Helper()
	tab.painted()
	tab.Do(chromedp.MouseClickXY(x, y))
}

// Focus gives an element the focus, as soon as it can take it.
func (tab *Tab) Focus(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("(document.querySelector(%q)?.focus(), document.activeElement.matches(%[1]q))", selector))
}

// Press types keys, and lets the page settle.
func (tab *Tab) Press(keys string, options ...chromedp.KeyOption) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys, options...))
	tab.Settle()
}

// Type replaces a field's text, key by key, and lets the page settle.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.Focus(selector)
	tab.Run("document.activeElement.select()")
	tab.Press("\b" + text)
}

// Set sets a select or a slider.
func (tab *Tab) Set(selector, value string) {
	tab.t.Helper()
	tab.Run(`const field = Object.assign(document.querySelector(%q), { value: %q });
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }))`, selector, value)
}

// Choose is Set, and lets the page settle.
func (tab *Tab) Choose(selector, value string) {
	tab.t.Helper()
	tab.Set(selector, value)
	tab.Settle()
}

// Upload gives a file to the page's file input, and returns once the page has been told.
func (tab *Tab) Upload(name, content string) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), name)
	require.NoError(tab.t, os.WriteFile(path, []byte(content), 0o600))
	tab.Run(`window.uploaded = false; addEventListener("change", () => (uploaded = true), { once: true })`)
	field := call(tab, runtime.Evaluate, runtime.EvaluateParams{Expression: `document.querySelector("input[type=file]")`})
	call(tab, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.Result.ObjectID})
	tab.Until("uploaded")
}

// Drop drops a file on the page, and lets it settle.
func (tab *Tab) Drop(name string, content []byte) {
	tab.t.Helper()
	tab.Run(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([new Uint8Array("%x".match(/../g).map((byte) => parseInt(byte, 16)))], %q));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }))`, content, name)
	tab.Settle()
}

// Download clicks an element, and gives the file that the browser then saves under that name.
func (tab *Tab) Download(selector, name string) []byte {
	tab.t.Helper()
	folder := tab.t.TempDir()
	call(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	tab.Hit(selector)
	var data []byte
	require.Eventually(tab.t, func() bool {
		data, _ = os.ReadFile(filepath.Join(folder, name)) // it gets its name once it is whole
		return len(data) > 0
	}, tab.patience, 20*time.Millisecond, "waiting for the file %s", name)
	return data
}

// Mouse presses the left button at a point of the window ("Pressed"), moves it there ("Moved"),
// or lets it go ("Released").
func (tab *Tab) Mouse(action string, at image.Point) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventType("mouse"+action), float64(at.X), float64(at.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Wheel turns the mouse's wheel at a point of the window, with some keys held.
func (tab *Tab) Wheel(x, y, delta float64, keys kb.Modifier) {
	tab.t.Helper()
	const hair = 1e-9 // a DeltaX of 0 would be left out, and the browser wants both
	tab.painted()
	call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: hair, DeltaY: delta, Modifiers: int64(keys)})
	tab.painted()
}

// Pinch puts two fingers side by side about a point, and moves them from one distance to another.
func (tab *Tab) Pinch(x, y, from, to float64) {
	tab.t.Helper()
	touch := func(action string, fingers ...*input.TouchPoint) {
		tab.painted()
		call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: input.DispatchTouchEventType("touch" + action), TouchPoints: append([]*input.TouchPoint{}, fingers...),
		})
	}
	const moves = 6
	for i, action := 0.0, "Start"; i <= moves; i, action = i+1, "Move" {
		half := (from + (to-from)*i/moves) / 2
		touch(action, &input.TouchPoint{X: x - half, Y: y, ID: new(1.0)}, &input.TouchPoint{X: x + half, Y: y, ID: new(2.0)})
	}
	touch("End")
}
