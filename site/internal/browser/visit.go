package browser

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Kinds has the address of the first page of each kind that the site has.
func Kinds(t *testing.T, kind func(html []byte) string) []string {
	files, first := Site(t), map[string]string{}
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
	address, ok := strings.CutPrefix(link, tab.Host.Root())
	require.True(tab.t, ok, "%.80s is not of this site", link)
	return address
}

// Visit loads another address of the site afresh, in the same profile.
func (tab *Tab) Visit(address string) {
	tab.t.Helper()
	page, _, _ := strings.Cut(tab.Host.Root()+address, "#")
	if Eval[string](tab, `location.href.split("#")[0]`) == page {
		tab.Do(chromedp.Navigate("about:blank")) // or only the fragment would change
	}
	tab.Do(chromedp.Navigate(tab.Host.Root() + address))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do(chromedp.Reload())
}

// Fragment is the address from its #, once the page has brought that up to date.
func (tab *Tab) Fragment() string {
	tab.t.Helper()
	return await[string](tab, Idle+` && !document.querySelector("[data-address-due]")`, "location.hash")
}

// Navigate runs a script that goes elsewhere, such as history.back(). It does not wait to arrive.
func (tab *Tab) Navigate(script string) {
	tab.t.Helper()
	tab.Fragment() // a page that wrote its address meanwhile could call it off
	tab.Run("setTimeout(() => { %s; })", script)
}
