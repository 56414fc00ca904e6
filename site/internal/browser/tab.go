package browser

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Tab is one visitor's page. Whatever goes wrong in it ends the test.
type Tab struct {
	Host *Host

	t        testing.TB
	ctx      context.Context
	patience time.Duration
}

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, tab.patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	value, err := try(tab, action)
	require.NoError(tab.t, err)
	return value
}

func call[Params, Result any](tab *Tab, command cdp.Command[Params, Result], params Params) Result {
	tab.t.Helper()
	return run(tab, func(ctx context.Context, target *chromedp.Target) (Result, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Do carries out one of chromedp's actions. Those that query for a node are not for this site: the
// page may replace the node while they are at it.
func (tab *Tab) Do(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, action)
}

// Eval is the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](tab *Tab, format string, args ...any) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// Run runs JavaScript statements, which may await.
func (tab *Tab) Run(format string, args ...any) {
	tab.t.Helper()
	Eval[bool](tab, "(async () => { %s; return true; })()", fmt.Sprintf(format, args...))
}

// await is the value of a JavaScript expression once that is true, in this document or in one that replaces it.
func await[T any](tab *Tab, expression, result string) T {
	tab.t.Helper()
	poll := chromedp.Evaluate[T](`(async () => {
		let found;
		while (!(found = `+expression+`)) await new Promise((resolve) => setTimeout(resolve, 5));
		return `+result+`;
	})()`, chromedp.EvalAwaitPromise)
	for deadline := time.Now().Add(tab.patience); ; time.Sleep(10 * time.Millisecond) {
		// The protocol's own errors mean that the document has gone.
		value, err := try(tab, poll)
		if _, gone := errors.AsType[*cdproto.Error](err); !gone || time.Now().After(deadline) {
			require.NoError(tab.t, err, "waiting for %s", expression)
			return value
		}
	}
}

// Until returns once a JavaScript expression is true. It may await, and must stay true: a state that
// passes by itself can be missed.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	await[bool](tab, expression, "true")
}

// Wait returns once an element matches the selector.
func (tab *Tab) Wait(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelector(%q)", selector))
}

// Idle is a JavaScript expression: the page has nothing in hand, and no picture is moving.
const Idle = `document.readyState === "complete" && !document.querySelector("[data-busy], .picture[data-moving]")`

// Settle returns once the page has done all that was asked of it. Only the search for remedies may go on.
func (tab *Tab) Settle() {
	tab.t.Helper()
	tab.Until(Idle)
}

// Canvas returns once Ebiten has taken over from the SVG.
func (tab *Tab) Canvas() {
	tab.t.Helper()
	tab.Until(`document.querySelector(".picture[data-renderer=canvas]") && ` + Idle)
}

// painted returns once the browser shows the page as it now is, and so knows what a gesture hits.
func (tab *Tab) painted() {
	tab.t.Helper()
	tab.Run("await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)")
}
