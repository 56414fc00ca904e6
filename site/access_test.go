package site_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/site/internal/browser"
)

func axeCore(t *testing.T) string {
	script, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "the accessibility tests need axe-core: run npm ci")
		t.Skip("skipping an accessibility test: there is no axe-core, which npm ci installs")
	}
	return string(script)
}

var marks = regexp.MustCompile(`<\w+|class=("[^"]*"|[^ >]*)|[\w-]+\.js\b`)

// kindOf is the same for pages with the same elements, classes and scripts.
func kindOf(html []byte) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(marks.FindAllString(string(html), -1)))), " ")
}

// audit finds what axe-core holds serious or critical, and what a narrow window would cut off.
func audit(tab *browser.Tab) []string {
	return browser.Eval[[]string](tab, `axe.run({ preload: false, iframes: false, resultTypes: ["violations"] }).then(({ violations }) => [
		...violations.filter(({ impact }) => impact === "serious" || impact === "critical")
			.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => [id, node.target, node.failureSummary].join(": "))),
		...(document.documentElement.scrollWidth > screen.width ? ["the page scrolls sideways"] : []),
		...[...document.querySelectorAll("button, input, select, textarea")]
			.filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > screen.width + 1 && !each.closest("table"))
			.map((each) => "out of reach: " + each.outerHTML),
	])`)
}

// forEachVisitor calls f for a laptop in light, one in dark, and a phone 390 pixels wide.
func forEachVisitor(t *testing.T, f func(t *testing.T, o browser.Options)) {
	axe := axeCore(t)
	for name, o := range map[string]browser.Options{"light": {}, "dark": {Dark: true}, "phone": {Phone: true}} {
		o.NoWebGL, o.Script = true, axe+`; Object.defineProperty(screen, "width", { value: `+map[bool]string{false: "1280", true: "390"}[o.Phone]+` });`
		t.Run(name, func(t *testing.T) { f(t, o) })
	}
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	forEachVisitor(t, func(t *testing.T, o browser.Options) {
		kinds := browser.Kinds(t, kindOf)
		require.Subset(t, kinds, []string{"design/", "embed/", "compare/", "scenarios/"})
		for _, address := range kinds {
			t.Run(address, func(t *testing.T) {
				tab := browser.Open(t, address, o)
				// A viewer that is in sight either comes to rest, or says why it cannot.
				tab.Until(`!document.querySelector("[data-busy]") && [...document.querySelectorAll(".viewer, .comparison")].every((viewer) =>
				!viewer.checkVisibility() || viewer.querySelector("[data-settled], .alert:not([hidden])"))`)
				assert.Empty(t, audit(tab))
			})
		}
	})
}

func TestWhatOpensOnAPageIsAccessible(t *testing.T) {
	forEachVisitor(t, func(t *testing.T, o browser.Options) {
		d := design(t, "#job=8+0&from=hetjob-five-nodes", o)
		tab := d.Tab
		d.Wait(".editor")
		d.Wait(".why[data-state=done]")
		d.command("squeue")
		assert.Empty(t, audit(tab), "forms")
		d.fill("timeline:2", "at", "soon")
		assert.Empty(t, audit(tab), "a faulty form")
		d.Click(".views [name=text]")
		assert.Empty(t, audit(tab), "text")
		d.Click("[name=new]")
		assert.Empty(t, audit(tab), "beginning")
		d.Click(".starter [name=close]")
		openShare(tab)
		assert.Empty(t, audit(tab), "sharing")
		d.Visit(embedAddress(tab))
		d.Wait(".cover .poster svg")
		assert.Empty(t, audit(tab), "an embed")
		d.Click(".cover button")
		assert.Empty(t, audit(tab), "an embed at work")
	})
}

func TestTheAuditFindsFaults(t *testing.T) {
	tab := browser.Open(t, "scenarios/", browser.Options{NoWebGL: true, Phone: true, Script: axeCore(t)})
	tab.Do(chromedp.WaitVisible(chromedp.CSS("h1")))
	browser.Eval[bool](tab, `{ const wide = document.createElement("button"); wide.style.width = "500px"; document.querySelector("main").append(wide); true }`)
	faults := strings.Join(audit(tab), "\n")
	for _, fault := range []string{"button-name", "scrolls sideways", "out of reach"} {
		assert.Contains(t, faults, fault)
	}
}
