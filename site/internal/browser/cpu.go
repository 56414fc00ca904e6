package browser

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/stretchr/testify/require"
)

// CPUTime is what a tab has used so far. Unlike the clock, it hardly grows on a busy machine.
type CPUTime struct {
	Thread time.Duration // the page's own thread, on which the canvas runs too
	Tab    time.Duration // its whole process: the worker as well, but not the one that stands in for a GPU
}

// CPU reads the browser's counters.
func (tab *Tab) CPU() (used CPUTime) {
	tab.t.Helper()
	call(tab, performance.Enable, performance.EnableParams{})
	for _, metric := range call(tab, performance.GetMetrics, cdp.Empty{}).Metrics {
		switch value := time.Duration(metric.Value * float64(time.Second)); metric.Name {
		case "ThreadTime":
			used.Thread = value
		case "ProcessTime":
			used.Tab = value
		}
	}
	require.Positive(tab.t, used.Tab, "the browser gave no CPU time")
	return used
}
