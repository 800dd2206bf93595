//go:build e2e

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the replays in")

// A tab shows one replay, and fails its test if the page writes to the console.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openReplay(t *testing.T, traceArgs string) tab {
	t.Helper()
	page := filepath.Join(t.TempDir(), "replay.html")
	mustShell(t, root, "gridtrace trace %s -o %s", traceArgs, page)
	chromium, err := exec.LookPath("chromium")
	gridtest.Must(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 90*time.Second)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b, messages := tab{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		defer cancel()
		defer closeBrowser()
		defer closeTab()
		b.eval(`console.log("the end"), ""`)
		for m, err := range messages {
			if err != nil || m.Text == "the end" {
				break
			}
			t.Errorf("the console says %v", m)
		}
	})
	b.do(chromedp.EmulateViewport(1100, 640), chromedp.Navigate("file://"+page), chromedp.WaitReady("body[data-ready]"))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	gridtest.Must(b.t, chromedp.Do(b.ctx, steps...))
}

// eval returns a string expression's value after the next frame is drawn.
func (b tab) eval(expression string) string {
	b.t.Helper()
	const frame = "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))"
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](frame+".then(async () => ("+expression+"))", chromedp.EvalAwaitPromise))
	gridtest.Must(b.t, err)
	return value
}

func (b tab) text(id string) string {
	return b.eval(fmt.Sprintf("document.getElementById(%q).textContent", id))
}

func (b tab) picture() string { return b.eval(`document.getElementById("board").toDataURL()`) }

func (b tab) want(id, part string) {
	b.t.Helper()
	if got := b.text(id); part == "" || !strings.Contains(got, part) {
		b.t.Errorf("#%s says %q; want %q in it", id, got, part)
	}
}

func (b tab) scrub(event int) {
	b.eval(fmt.Sprintf(`Object.assign(document.getElementById("scrub"), {value: %d}).dispatchEvent(new Event("input")), ""`, event))
}

func (b tab) save(name string) {
	if *screenshots != "" {
		b.eval(`""`)
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		gridtest.Must(b.t, err)
		gridtest.Must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o600))
	}
}

func TestReplaysInChromium(t *testing.T) {
	for name, c := range map[string]struct {
		args, second, verdict string
		scrubTo               int
		there, queue, answer  string
	}{
		"chain": {"chain examples/chain-power-2.txt", "expands (2,3): chain 1", "(1,3) seen", 3, "expands (1,4)", "1 in the queue", "3 detonations, 7 bombs exploded."},
		"maze":  {"maze examples/maze.txt --case 3", "expands (1,1): time left 5", "(2,1) queued", 17, "expands (4,1): time left 4, depth 6", "1 in the queue", "Escaped in 13 steps."},
		"light": {"light --map examples/house.map", "expands (1,3): diamond level 2", "(2,3) seen", 14, "expands (5,11): square level 2, depth 1", "12 in the queue", "dark cells"},
	} {
		t.Run(name, func(t *testing.T) {
			b := openReplay(t, c.args)
			b.want("answer", c.answer)
			b.do(chromedp.Click("#forward"))
			first := b.picture()
			b.do(chromedp.KeyEvent(kb.ArrowRight))
			b.want("now", c.second)
			b.want("neighbors", c.verdict)
			second := b.picture()
			b.do(chromedp.Click("#back"))
			b.want("position", "1 / ")
			if b.picture() != first || first == second {
				t.Error("stepping does not change the picture, or stepping back does not restore it")
			}
			b.scrub(c.scrubTo)
			b.want("now", fmt.Sprintf("Event %d %s", c.scrubTo, c.there))
			if got := b.text("queue"); got != c.queue {
				t.Errorf("#queue says %q; want %q", got, c.queue)
			}
			b.save(name)
			b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowUp, 6) + " "))
			eventually(t, "playing ends", func() bool { return strings.Contains(b.text("now"), "Done.") })
			b.want("now", c.answer)
			b.want("play", "Play")
			b.save(name + "-end")
		})
	}
}

func TestReplaysOfGames(t *testing.T) {
	tests := []struct {
		name, args, rows             string
		event                        int
		now, neighbor, queue, legend string
		absent, answer               string
	}{
		{
			// The mud is queued first but never expanded, and so stays in the queue.
			name: "costs", args: "maze --terrain '*=5' --timer 9 --start 1,2 --exit 2,4", rows: "*... ##..", event: 2,
			now: "expands (1,3): cost 1, time left 8, depth 1.", neighbor: "(1,2) seen: reached before at no higher cost",
			queue: "3 in the queue", legend: "*terrain of cost 5", absent: "bomb", answer: "Escaped in 3 steps at a cost of 3.",
		},
		{
			name: "untimed", args: "maze --untimed --diagonals always", rows: "S#R #.. ..E", event: 1,
			now: "expands (1,1): depth 0.", neighbor: "(2,2) queued: never reached before",
			queue: "1 in the queue", legend: "depth", absent: "time", answer: "Escaped in 2 steps.",
		},
		{
			// The second fuse comes between the first bomb and the one that it hits.
			name: "blast", args: "blast --power 2 --delay 3 --fuse 1,1,0 --fuse 3,5,1", rows: "*.*.. .#.#. +..+*", event: 2,
			now: "expands (3,5): tick 1, depth 0.", neighbor: "(3,4) destroyed: the ray ends on this crate",
			queue: "1 in the queue", legend: "first tick of fire", absent: "timed out", answer: "3 bombs exploded, 2 crates destroyed.",
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			b := openReplay(t, tt.args+" --map "+mapFile(t, strings.Fields(tt.rows)))
			b.scrub(tt.event)
			b.want("now", tt.now)
			b.want("neighbors", tt.neighbor)
			b.want("queue", tt.queue)
			b.want("legend", tt.legend)
			if legend := b.text("legend"); strings.Contains(legend, tt.absent) {
				t.Errorf("the legend has %q: %s", tt.absent, legend)
			}
			b.save(tt.name)
			before := b.picture()
			b.do(chromedp.KeyEvent(kb.End))
			b.want("now", "Done. "+tt.answer)
			b.save(tt.name + "-end")
			b.scrub(tt.event)
			if b.picture() != before {
				t.Error("going back does not restore the picture")
			}
		})
	}
}

func TestAClickShowsACellsEventsAndPath(t *testing.T) {
	// The middle of the board is the cell that is entered again after the reset.
	b := openReplay(t, "maze --map "+mapFile(t, []string{"#######", "S.....E", "###R###"})+" --timer 5")
	b.do(chromedp.KeyEvent(kb.End), chromedp.MouseClickXY(390, 317))
	b.want("cell", "(2,4) floor: 2 events")
	b.want("path", "(2,3) → (2,4) → (3,4) → (2,4)")
	b.want("queue", "in the queue")
	b.eval(`document.querySelector("#visits button").click(), ""`)
	b.want("now", "Event 4 expands (2,4): time left 2")
}

func TestATitleStaysText(t *testing.T) {
	const title = `</title></script><img src=x onerror="console.error(1)"><!--`
	b := openReplay(t, "light examples/light.txt --title '"+title+"'")
	if b.text("title") != title || b.eval("String(document.images.length)") != "0" {
		t.Errorf("the title became %q", b.text("title"))
	}
}

// The frame times are logged for docs/performance.md.
func TestAMillionEventsPlay(t *testing.T) {
	b := openReplay(t, "chain --map "+mapFile(t, bombs(1000, 1).GetRows()))
	b.scrub(600_000)
	b.want("now", "Event 600000 expands")
	b.save("million")
	frames := func(key string) string {
		return b.eval(fmt.Sprintf(`await (async () => {
			const began = performance.now();
			for (let i = 0; i < 60; i++) {
				document.dispatchEvent(new KeyboardEvent("keydown", %s));
				await new Promise(requestAnimationFrame);
			}
			return ((performance.now() - began) / 60).toFixed(1);
		})()`, key))
	}
	whole := b.picture()
	scrubbing, zooming := frames(`{key: i % 2 ? "PageUp" : "PageDown"}`), frames(`{key: i % 20 < 10 ? "+" : "-"}`)
	b.do(chromedp.KeyEvent("f"))
	b.save("million-zoomed")
	t.Logf("ms a frame: scrubbing %s, zooming %s, panning %s", scrubbing, zooming, frames(`{key: "ArrowLeft", shiftKey: true}`))
	if b.picture() == whole {
		t.Error("zooming and panning change nothing")
	}
	b.do(chromedp.KeyEvent("0"))
	if b.picture() != whole {
		t.Error("the whole grid does not look as before")
	}
}
