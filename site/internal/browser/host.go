package browser

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"whywait/site"
)

// Host is the server of one tab.
type Host struct {
	*httptest.Server
	mutex   sync.Mutex
	files   site.Files
	missing string
	asked   map[string]bool
}

// Site is the built site. It must not be changed.
func Site(t testing.TB) site.Files {
	files, err := built()
	require.NoError(t, err)
	return files
}

func newHost(t testing.TB, missing string) *Host {
	h := &Host{files: Site(t), missing: missing, asked: map[string]bool{}}
	h.Server = httptest.NewServer(http.StripPrefix(subPath, h))
	t.Cleanup(h.Close)
	return h
}

// Serve has the host serve these files from now on, with none missing.
func (h *Host) Serve(files site.Files) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.files, h.missing = files, ""
}

// Asked is the addresses that have been requested, within the site.
func (h *Host) Asked() []string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.Sorted(maps.Keys(h.asked))
}

func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	files, missing := h.files, h.missing
	h.asked[r.URL.Path] = true
	h.mutex.Unlock()
	if missing != "" && strings.HasSuffix(r.URL.Path, missing) {
		files = nil
	}
	files.ServeHTTP(w, r)
}

// ForgetDownloads empties the browser's HTTP cache.
func (tab *Tab) ForgetDownloads() {
	_, err := chromedp.Call(tab.ctx, network.ClearBrowserCache, struct{}{})
	require.NoError(tab.t, err)
}

// Throttle slows the page's own downloads.
func (tab *Tab) Throttle(bitsPerSecond float64, roundTrip time.Duration) {
	_, err := chromedp.Call(tab.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{
			Latency: float64(roundTrip.Milliseconds()), DownloadThroughput: bitsPerSecond / 8, UploadThroughput: bitsPerSecond / 8,
		}},
	})
	require.NoError(tab.t, err)
}
