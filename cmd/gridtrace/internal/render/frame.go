package render

import (
	"fmt"
	"slices"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
)

// drawFrame draws the part of the grid that fits, then the caption and the legend.
func (a *Animation) drawFrame(caption string) {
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
}

// animationLegend explains the marks of a frame.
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

// follow returns where a window must start so that it shows the index at. It moves
// the window only if it must.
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
