package render

import (
	"bufio"
	"context"
	"fmt"
	"slices"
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
	events puzzle.Events
	rules  string
	legend string

	board     *Board
	current   *pb.TraceEvent
	top, left int // of the part of the grid that fits
	due       time.Time
	drawn     time.Time
	closed    bool
}

// Animate takes over the terminal until [Animation.Close].
func Animate(ctx context.Context, w *bufio.Writer, header puzzle.Request, terminal Terminal) *Animation {
	fmt.Fprint(w, enterScreen)
	look := header.Look()
	return &Animation{
		Terminal: terminal, ctx: ctx, w: w, header: header, scene: look.Scene(0),
		events: look.Retell(header.Events()), rules: look.Rules, legend: animationLegend(header),
		board: NewBoard(look), due: time.Now(),
	}
}

// Event shows e when its time has come.
func (a *Animation) Event(e *pb.TraceEvent) error {
	a.current = e
	a.board.Apply(e)
	a.due = a.due.Add(time.Duration(float64(time.Second) / a.Speed))
	if time.Until(a.due) < frameTime/2 && time.Since(a.drawn) < frameTime {
		return nil // too fast to be seen
	}
	return a.show(Caption(e, a.events), time.Until(a.due))
}

// Summary holds the last frame, then leaves the answer on the normal screen.
func (a *Animation) Summary(summary *pb.TraceSummary) error {
	result, err := puzzle.FromSummary(summary)
	if err != nil {
		return err
	}
	a.current = nil
	if err := a.show(result.Sentence()+" "+a.rules, lastFrame); err != nil {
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
	fmt.Fprintf(a.w, "%.*s%s%.*s%s", columns-1, caption, endLine, columns-1, a.legend, endScreen)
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

func animationLegend(header puzzle.Request) string {
	marks := "@ expanding  ? queued"
	if header.Kind() == puzzle.Blast {
		marks += "  ~ burned  x destroyed"
	}
	number := header.Events().CellValue().Name
	if slices.Contains(judgeValues, number) {
		number = puzzle.Either(judgeValues)
	} else {
		number += " mod 100"
	}
	return marks + "  number: " + number + "  Ctrl-C stops"
}

// judgeValues name the numbers of the three judge problems, which share a legend.
var judgeValues = []string{"chain", "time left", "level"}

// follow returns where a window must start to show at, moving it only if need be.
func follow(start, at, window, total int) int {
	if at < start || at >= start+window {
		start = at - window/2
	}
	return max(min(start, total-window), 0)
}

// drawCell writes three columns: the cell's symbol, then its state.
func (a *Animation) drawCell(y, x int) {
	symbol, cell := a.scene[y][x], a.board.At(puzzle.Place{Row: y, Col: x})
	state, colour := "", ""
	switch {
	case symbol == '#':
		state, colour = "##", "90;100"
	case int(a.current.GetRow()) == y+1 && int(a.current.GetCol()) == x+1:
		state, colour = "@", "1;97;41"
	case cell.Queued:
		state, colour = "?", "30;47"
	case cell.Mark == puzzle.Expanded:
		state, colour = fmt.Sprint(cell.Value%100), fmt.Sprintf("30;%d", 42+cell.Value%5)
	case cell.Mark == puzzle.Burned:
		state, colour = "~", "30;103"
	case cell.Mark == puzzle.Destroyed:
		state, colour = "x", "30;101"
	}
	// Terrain that is a digit would read as part of the number.
	if state != "" && (symbol == '.' || '0' <= symbol && symbol <= '9') {
		symbol = ' '
	}
	if a.Colour && colour != "" {
		fmt.Fprintf(a.w, "\x1b[%sm%c%-2s%s", colour, symbol, state, plain)
	} else {
		fmt.Fprintf(a.w, "%c%-2s", symbol, state)
	}
}
