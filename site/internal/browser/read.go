package browser

import (
	"bytes"
	"image"
	"image/png"

	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/require"
)

// Text is the text of the first element that matches.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, "document.querySelector(%q).textContent", selector)
}

// Texts are those of all that match.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, "[...document.querySelectorAll(%q)].map((element) => element.textContent)", selector)
}

// Value is that of a field.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, "document.querySelector(%q).value", selector)
}

// Bounds is where an element lies in the window, in CSS pixels.
func (tab *Tab) Bounds(selector string) image.Rectangle {
	tab.t.Helper()
	b := Eval[struct{ Left, Top, Right, Bottom float64 }](tab, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
	return image.Rect(int(b.Left), int(b.Top), int(b.Right), int(b.Bottom))
}

// Screenshot is the window as PNG.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return call(tab, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)}).Data
}

// Pixels is what the visitor sees of an element, at a scale of 1.
func (tab *Tab) Pixels(selector string) image.Image {
	tab.t.Helper()
	window, err := png.Decode(bytes.NewReader(tab.Screenshot()))
	require.NoError(tab.t, err)
	return window.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(tab.Bounds(selector))
}
