package render

import (
	"bufio"
	"context"
	"fmt"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

const (
	enterScreen = "\x1b[?1049h\x1b[?25l" // the alternate screen, with no cursor
	leaveScreen = "\x1b[?25h\x1b[?1049l"
	home        = "\x1b[H"
	endLine     = "\x1b[K\n"
	endScreen   = "\x1b[J"
	plain       = "\x1b[0m"

	frameTime = time.Second / 30
	lastFrame = time.Second // how long the finished search stays on screen
)

// A Terminal is where an animation plays.
type Terminal struct {
	Size   func() (columns, lines int)
	Colour bool
	Speed  float64 // events a second
}

// An Animation is a sink that plays the search on its grid. The events need
// their neighbors, and the summary its details.
type Animation struct {
	Terminal
	ctx    context.Context //nolint:containedctx // a sink's methods take none
	w      *bufio.Writer
	header puzzle.Request
	scene  puzzle.Scene

	values    []int32 // of each cell's last event; queued, or 0 if untouched
	current   *pb.TraceEvent
	top, left int // of the part of the grid that fits
	due       time.Time
	drawn     time.Time
	closed    bool
}

const queued = -1

// Animate takes over the terminal until [Animation.Close].
func Animate(ctx context.Context, w *bufio.Writer, header puzzle.Request, terminal Terminal) *Animation {
	fmt.Fprint(w, enterScreen)
	scene := header.Scene()
	return &Animation{
		Terminal: terminal, ctx: ctx, w: w, header: header, scene: scene,
		values: make([]int32, len(scene)*len(scene[0])), due: time.Now(),
	}
}

func (a *Animation) value(row, col int32) *int32 {
	return &a.values[int(row-1)*len(a.scene[0])+int(col-1)]
}

// Event shows e when its time has come.
func (a *Animation) Event(e *pb.TraceEvent) error {
	value := &a.header.Kind().Value
	a.current = e
	*a.value(e.GetRow(), e.GetCol()) = value.Of(e)
	for _, n := range e.GetNeighbors() {
		if n.GetVerdict() == pb.Verdict_VERDICT_QUEUED {
			*a.value(n.GetRow(), n.GetCol()) = queued
		}
	}
	a.due = a.due.Add(time.Duration(float64(time.Second) / a.Speed))
	if time.Until(a.due) < frameTime/2 && time.Since(a.drawn) < frameTime {
		return nil // too fast to be seen
	}
	return a.show(string(appendEvent(nil, e, value)), time.Until(a.due))
}

// Summary holds the last frame, then leaves the answer on the normal screen.
func (a *Animation) Summary(summary *pb.TraceSummary) error {
	result, err := puzzle.FromSummary(summary)
	if err != nil {
		return err
	}
	a.current = nil
	if err := a.show(result.Sentence(), lastFrame); err != nil {
		return err
	}
	if err := a.Close(); err != nil {
		return err
	}
	columns, lines := a.Size()
	fits := len(a.scene) <= lines && 2*len(a.scene[0]) <= columns
	return writeAnswer(a.w, a.header, result, fits)
}

// Close gives the terminal back as it was. It may be called again.
func (a *Animation) Close() error {
	if !a.closed {
		fmt.Fprint(a.w, leaveScreen)
	}
	a.closed = true
	return a.w.Flush()
}

// show draws a frame and leaves it for a while.
func (a *Animation) show(caption string, while time.Duration) error {
	columns, lines := a.Size()
	height, width := min(len(a.scene), max(lines-3, 1)), min(len(a.scene[0]), max((columns-1)/3, 1))
	if e := a.current; e != nil {
		a.top = follow(a.top, int(e.GetRow())-1, height, len(a.scene))
		a.left = follow(a.left, int(e.GetCol())-1, width, len(a.scene[0]))
	}
	fmt.Fprint(a.w, home)
	for y := a.top; y < min(a.top+height, len(a.scene)); y++ {
		for x := a.left; x < min(a.left+width, len(a.scene[0])); x++ {
			a.drawCell(y, x)
		}
		fmt.Fprint(a.w, endLine)
	}
	fmt.Fprintf(a.w, "%.*s%s%.*s%s", columns-1, caption, endLine, columns-1, animationLegend(), endScreen)
	a.drawn = time.Now()
	if err := a.w.Flush(); err != nil {
		return err
	}
	select {
	case <-time.After(while):
		return nil
	case <-a.ctx.Done():
		return a.ctx.Err()
	}
}

func animationLegend() string {
	var names []string
	for _, kind := range puzzle.Kinds {
		names = append(names, kind.Value.Name)
	}
	return "@ expanding  ? queued  number: " + puzzle.Either(names) + "  Ctrl-C stops"
}

// follow returns where a window must start to show at, moving it only if need be.
func follow(start, at, window, total int) int {
	if at < start || at >= start+window {
		start = at - window/2
	}
	return max(min(start, total-window), 0)
}

// drawCell writes three columns: the cell's symbol, then its state.
func (a *Animation) drawCell(y, x int) {
	symbol, value := a.scene[y][x], *a.value(int32(y+1), int32(x+1))
	state, colour := "", ""
	switch {
	case symbol == '#':
		state, colour = "##", "90;100"
	case int(a.current.GetRow()) == y+1 && int(a.current.GetCol()) == x+1:
		state, colour = "@", "1;97;41"
	case value == queued:
		state, colour = "?", "30;47"
	case value > 0:
		state, colour = fmt.Sprint(value%100), fmt.Sprintf("30;%d", 42+value%5)
	}
	if symbol == '.' && state != "" {
		symbol = ' '
	}
	if a.Colour && colour != "" {
		fmt.Fprintf(a.w, "\x1b[%sm%c%-2s%s", colour, symbol, state, plain)
	} else {
		fmt.Fprintf(a.w, "%c%-2s", symbol, state)
	}
}
