package browser

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func (tab *Tab) prepare(script string) {
	_, err := chromedp.Call(tab.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	require.NoError(tab.t, err)
}

// Kinds has the address of the first page of each kind that the site has.
func Kinds(t *testing.T, kind func(html []byte) string) []string {
	files, err := built()
	require.NoError(t, err)
	first := map[string]string{}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		if address, ok := strings.CutSuffix(name, "index.html"); ok {
			first[kind(files[name])] = address
		}
	}
	return slices.Sorted(maps.Values(first))
}

// Address is a whole link to this tab's site as Open takes it. Each tab has a server of its own,
// and so shares no storage with another: it is a fresh profile.
func (tab *Tab) Address(link string) string {
	tab.t.Helper()
	address, ok := strings.CutPrefix(link, tab.root)
	require.True(tab.t, ok, "%.80s is not of this site", link)
	return address
}

// Visit loads another address of the site afresh, in the same profile.
func (tab *Tab) Visit(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(tab.root+address))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do(chromedp.Reload())
}

// Value is that of a field.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, "document.querySelector(%q).value", selector)
}

// Type replaces a field's text, key by key.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.Wait(selector)
	Eval[bool](tab, "{ const field = document.querySelector(%q); field.focus(); field.select(); true }", selector)
	tab.Do(chromedp.KeyEvent("\b" + text))
}

// Mouse presses the left button at a point of the window ("Pressed"), moves it there ("Moved"),
// or lets it go ("Released").
func (tab *Tab) Mouse(action string, at image.Point) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventType("mouse"+action), float64(at.X), float64(at.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Download clicks an element, and gives the file that the browser then saves under that name.
func (tab *Tab) Download(selector, name string) []byte {
	tab.t.Helper()
	folder := tab.t.TempDir()
	_, err := chromedp.Call(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	require.NoError(tab.t, err)
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
	var data []byte
	require.Eventually(tab.t, func() bool {
		data, err = os.ReadFile(filepath.Join(folder, name))
		return err == nil && len(data) > 0
	}, patience/4, 20*time.Millisecond, fmt.Sprint("waiting for the file ", name))
	return data
}
