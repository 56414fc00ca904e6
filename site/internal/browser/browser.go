// Package browser drives the built site in headless Chromium, for tests. The site is built once and
// served from a sub-path, and one browser is shared. Any console error or outside request fails the test.
package browser

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/site"
)

const (
	subPath  = "/docs/whywait/"
	patience = 2 * time.Minute // for a whole test, on a busy machine
)

// Options say what kind of visitor a tab is. The zero value has a laptop with WebGL.
type Options struct {
	NoWebGL  bool
	Dark     bool
	Phone    bool          // 390 pixels wide, with touch
	Motion   bool          // without it, the visitor prefers reduced motion
	Scale    float64       // device pixels to a CSS pixel, if not 1
	Missing  string        // the server lacks the files whose names end in this, and errors are expected
	Trouble  bool          // errors are expected
	Offline  bool          // the site may keep a copy of itself, which would only slow the other tests
	Patience time.Duration // for the whole test, if it needs more than usual
	Script   string        // runs in every document before its own
}

var built = sync.OnceValues(site.Build)

// running is the one browser. It is replaced when a test wants WebGL otherwise than the last.
var running struct {
	context.Context
	noWebGL bool
	stop    func()
}

// Close ends the browser. Call it from TestMain.
func Close() {
	if running.stop != nil {
		running.stop()
		running.stop = nil
	}
}

func launch(t testing.TB, noWebGL bool) context.Context {
	if running.stop != nil && running.noWebGL == noWebGL {
		return running.Context
	}
	Close()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium(t)),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-3d-apis", noWebGL),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	running.Context, running.noWebGL, running.stop = ctx, noWebGL, func() { cancel(); release() }
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

func chromium(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	require.NotEqual(t, "true", os.Getenv("CI"), "browser tests need chromium on PATH")
	t.Skip("skipping a browser test: there is no chromium on PATH")
	return ""
}

// Open loads an address of the site, such as "scenarios/#at=60", in a tab that lasts for the test.
func Open(t testing.TB, address string, o Options) *Tab {
	t.Helper()
	browser, host := launch(t, o.NoWebGL), newHost(t, o.Missing)
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	ctx, cancel := context.WithTimeout(ctx, max(patience, o.Patience))
	t.Cleanup(cancel)

	tab := &Tab{t: t, patience: max(patience, o.Patience), ctx: ctx, root: host.URL + subPath, Host: host}
	tab.watch(o.Missing != "" || o.Trouble)
	tab.emulate(o)
	tab.prepare(o.Script)
	if !o.Offline {
		tab.prepare("delete Navigator.prototype.serviceWorker")
	}
	tab.Do(chromedp.Navigate(tab.root + address))
	return tab
}

func (tab *Tab) emulate(o Options) {
	viewport := chromedp.EmulateViewport(1280, 860, chromedp.EmulateScale(max(o.Scale, 1)))
	if o.Phone {
		viewport = chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(max(o.Scale, 1)), chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(viewport)
	tab.prefer(o)
}

// AllowMotion makes the visitor one with a light theme who does not ask for reduced motion.
func (tab *Tab) AllowMotion() { tab.prefer(Options{Motion: true}) }

func (tab *Tab) prefer(o Options) {
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[o.Dark]},
		{Name: "prefers-reduced-motion", Value: map[bool]string{false: "reduce", true: "no-preference"}[o.Motion]},
	}})
	require.NoError(tab.t, err)
}

// watch collects what must never happen. A breach of the Content-Security-Policy is a console error.
func (tab *Tab) watch(expectErrors bool) {
	var faults sync.Map
	console, requests := chromedp.Console(tab.ctx), chromedp.Events(tab.ctx, network.RequestWillBeSent)
	go func() {
		for message, err := range console {
			if err == nil && !expectErrors && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) {
				faults.Store("console: "+message.Text+" at "+message.URL, nil)
			}
		}
	}()
	go func() {
		for event, err := range requests {
			if err == nil && !strings.HasPrefix(event.Request.URL, tab.root) {
				faults.Store("outside request: "+event.Request.URL, nil)
			}
		}
	}()
	tab.t.Cleanup(func() {
		for fault := range faults.Range {
			assert.Fail(tab.t, fault.(string))
		}
	})
}
