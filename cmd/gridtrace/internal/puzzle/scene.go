package puzzle

import (
	"bytes"
	"fmt"
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// A Scene is a puzzle's grid, a byte a cell. In every puzzle # is a wall and . is
// floor.
type Scene [][]byte

func sceneOf(rows []string) Scene {
	s := make(Scene, len(rows))
	for y, row := range rows {
		s[y] = []byte(row)
	}
	return s
}

func openScene(height, width int) Scene {
	s := make(Scene, height)
	for y := range s {
		s[y] = bytes.Repeat([]byte{'.'}, width)
	}
	return s
}

// has reports whether row y and column x, counted from 0, are on the grid.
func (s Scene) has(y, x int) bool { return y >= 0 && y < len(s) && x >= 0 && x < len(s[y]) }

// mark draws a symbol on those of the cells that are on the grid.
func (s Scene) mark(symbol byte, cells ...*pb.Cell) {
	for _, c := range cells {
		if y, x := int(c.GetRow())-1, int(c.GetCol())-1; s.has(y, x) {
			s[y][x] = symbol
		}
	}
}

// text returns the grid with a space between its cells, and a legend below.
func (s Scene) text(legend string) string {
	var text strings.Builder
	for _, row := range s {
		for x, symbol := range row {
			if x > 0 {
				text.WriteByte(' ')
			}
			text.WriteByte(symbol)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "(%s)\n", legend)
	return text.String()
}
