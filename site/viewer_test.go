package site_test

import (
	"image"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"whywait/site/internal/browser"
)

const (
	hetjob = "scenarios/hetjob-five-nodes/"
	basics = "scenarios/backfill-basics/"
)

// inside is the point of the window at shares of the picture's width and height.
func inside(tab *browser.Tab, across, down float64) (x, y float64) {
	b := tab.Bounds(".picture")
	return float64(b.Min.X) + across*float64(b.Dx()), float64(b.Min.Y) + down*float64(b.Dy())
}

func TestTheFrontPageMovesByItself(t *testing.T) {
	tab := browser.Open(t, "", browser.Options{Motion: true})
	tab.Until(`document.querySelector(".place").textContent.includes("step 2 of")`)
	assert.Equal(t, "off", browser.Eval[string](tab, `document.querySelector(".sentence").ariaLive`))

	tab.Click("[name=play]")
	assert.Empty(t, tab.Texts(".playing"))

	tab.Choose("[name=speed]", "16")
	tab.Choose("[name=grain]", "event")
	tab.Click("[name=play]")
	tab.Wait(".viewer:not(.playing)")
	assert.Equal(t, "The queue is empty.", tab.Text(".queue .hint"))
}

func TestWithReducedMotionTheFrontPageWaits(t *testing.T) {
	tab := browser.Open(t, "", browser.Options{})
	tab.Canvas()
	assert.Empty(t, tab.Texts(".playing"))
	atStep(tab, 1)
	assert.Contains(t, tab.Text(".sentence"), "promised to it", "it shows what the lesson's first step points at")
}

func TestStepsByCycleAndEventAndScrubs(t *testing.T) {
	tab := browser.Open(t, hetjob, browser.Options{})
	tab.Settle()
	tab.Choose("[name=grain]", "cycle")
	tab.Click("[name=next]")
	assert.Empty(t, tab.Texts(".beads i:not(.done)"), "it stops at the cycle's end")
	assert.Contains(t, tab.Text(".place"), "09:01 ")

	tab.Choose("[name=grain]", "event")
	tab.Click("[name=next]")
	assert.Equal(t, "Event", tab.Text(".heading b"))
	assert.Contains(t, tab.Text(".sentence"), "2+0")

	tab.Choose("[name=time]", "125")
	assert.Equal(t, "5 jobs are running, and none is waiting.", tab.Text(".sentence"))
	tab.Until(`location.hash === "#at=125"`)

	tab.Click("[name=restart]")
	assert.Contains(t, tab.Text(".place"), "09:01 · step 1 of")
}

func TestAnAddressNamesAMomentAndAJob(t *testing.T) {
	tab := browser.Open(t, hetjob+"#at=60&step=6&job=8+0", browser.Options{})
	tab.Settle()
	assert.Contains(t, tab.Text(".place"), "step 3 of")
	assert.Equal(t, "Job 8+0", tab.Text(".card h2"))
	tab.Press(kb.ArrowRight)
	tab.Until(`location.hash === "#at=60&step=7&job=8+0"`)
}

func TestSelectsByMouseAndKeyboard(t *testing.T) {
	tab := browser.Open(t, basics+"#at=60", browser.Options{})
	tab.Canvas()
	plain := tab.Pixels(".picture")
	x, y := inside(tab, 0.2, 0.4)

	tab.Do(chromedp.MouseEvent("mouseMoved", x, y))
	tab.Wait("tr.selected[data-job='1'] [aria-pressed=false]")
	tab.Do(chromedp.MouseClickXY(x, y))
	tab.Wait("tr.selected[data-job='1'] [aria-pressed=true]")
	tab.Settle()
	assert.Greater(t, difference(plain, tab.Pixels(".picture")), 0.002, "it is ringed in the picture")

	tab.Press(kb.ArrowUp)
	assert.Equal(t, "Job 3", tab.Text(".card h2"))
	tab.Press(kb.Escape)
	assert.Empty(t, tab.Texts("tr.selected"))
	tab.Click("tr[data-job='2']")
	assert.Contains(t, tab.Text(".card"), "Resources")
}

func TestZoomsAndPans(t *testing.T) {
	tab := browser.Open(t, basics+"#at=60", browser.Options{})
	tab.Canvas()
	whole := tab.Pixels(".picture")

	tab.Click("[name=in]")
	zoomed := tab.Pixels(".picture")
	assert.Greater(t, difference(whole, zoomed), 0.05)

	x, y := inside(tab, 0.6, 0.4)
	tab.Do(chromedp.DragAndDropXY(x, y, x-200, y))
	tab.Settle()
	assert.Greater(t, difference(zoomed, tab.Pixels(".picture")), 0.05)
	assert.Empty(t, tab.Texts("[aria-pressed=true]"), "a drag is no click")

	tab.Click("[name=fit]")
	assert.Zero(t, difference(whole, tab.Pixels(".picture")))
}

func TestADarkPhone(t *testing.T) {
	tab := browser.Open(t, basics+"#at=60", browser.Options{Phone: true, Dark: true})
	tab.Canvas()
	assert.Equal(t, 390, browser.Eval[int](tab, "document.documentElement.scrollWidth"))
	assert.Greater(t, len(pixelsOf(tab.Pixels(".picture"), 0x17181b)), 10_000)
	assert.True(t, tab.Bounds("[name=next]").Union(tab.Bounds(".picture")).In(image.Rect(0, 0, 390, 844)))

	tab.Do(chromedp.TapXY(inside(tab, 0.2, 0.4)))
	tab.Wait("tr.selected[data-job='1']")
}

func TestAPausedCanvasAsksForNoFrames(t *testing.T) {
	tab := browser.Open(t, basics, browser.Options{})
	tab.Canvas()
	asked := browser.Eval[int](tab, `(async () => {
		const frames = async (n) => { while (n-- > 0) await new Promise(requestAnimationFrame); };
		await frames(20);
		const canvas = document.querySelector("iframe").contentWindow, request = canvas.requestAnimationFrame;
		let asked = 0;
		canvas.requestAnimationFrame = (callback) => { asked++; return request(callback); };
		await frames(20);
		return asked;
	})()`)
	assert.Zero(t, asked)
}
