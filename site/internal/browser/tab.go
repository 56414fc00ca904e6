package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Tab is one visitor's page. Whatever goes wrong in it ends the test.
type Tab struct {
	Host *Host

	t        testing.TB
	ctx      context.Context
	root     string
	patience time.Duration
}

// Do carries out chromedp's actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	require.NoError(tab.t, chromedp.Do(tab.ctx, actions...))
}

// Eval is the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](tab *Tab, format string, args ...any) T {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	require.NoError(tab.t, err)
	return value
}

// Wait returns once an element matches the selector.
func (tab *Tab) Wait(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelector(%q)", selector))
}

// Until returns once a JavaScript expression is true, in this document or in one that replaces it.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, tab.patience/2)
	defer cancel()
	poll := chromedp.Evaluate[bool](`(async () => {
		while (!(`+expression+`)) await new Promise((resolve) => setTimeout(resolve, 10));
		return true;
	})()`, chromedp.EvalAwaitPromise)
	for {
		// The protocol's own errors mean that the document has gone.
		_, err := chromedp.Run(ctx, poll)
		if _, gone := errors.AsType[*cdproto.Error](err); !gone {
			require.NoError(tab.t, err, "waiting for %s", expression)
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Settle returns once the engine has answered all that was asked, and the picture has come to rest.
func (tab *Tab) Settle() {
	tab.t.Helper()
	tab.Wait("main:not([data-busy]) .viewer:not([data-busy]) .picture[data-settled]")
}

// Canvas returns once Ebiten has taken over from the SVG.
func (tab *Tab) Canvas() {
	tab.t.Helper()
	tab.Wait(".picture[data-renderer=canvas]")
	tab.Settle()
}

// Click clicks an element, and lets the page settle.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
	tab.Settle()
}

// Press types keys, and lets the page settle.
func (tab *Tab) Press(keys string, options ...chromedp.KeyOption) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys, options...))
	tab.Settle()
}

// Choose sets a select or a slider, and lets the page settle.
func (tab *Tab) Choose(selector, value string) {
	tab.t.Helper()
	Eval[bool](tab, `{
		const field = document.querySelector(%q);
		field.value = %q;
		["input", "change"].every((name) => field.dispatchEvent(new Event(name)));
	}`, selector, value)
	tab.Settle()
}

// Upload gives a file to the page's file input.
func (tab *Tab) Upload(name, content string) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), name)
	require.NoError(tab.t, os.WriteFile(path, []byte(content), 0o600))
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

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

// Bounds is where an element lies in the window, in CSS pixels.
func (tab *Tab) Bounds(selector string) image.Rectangle {
	tab.t.Helper()
	b := Eval[struct{ Left, Top, Right, Bottom float64 }](tab, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
	return image.Rect(int(b.Left), int(b.Top), int(b.Right), int(b.Bottom))
}

// Screenshot is the window as PNG.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	data, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
	require.NoError(tab.t, err)
	return data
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
