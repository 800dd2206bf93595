package mapfile

import (
	"fmt"
	"slices"
	"strings"
)

// markGaps puts the start and the exit on the first cells of the border's gaps, if
// there are exactly two. It leaves out an end that the user has placed.
func (b *builder) markGaps() {
	gaps := b.gaps()
	if len(gaps) != 2 {
		if b.FindStart && !slices.Contains(b.cells, start) {
			b.notef("the border has no start and exit, which takes two gaps and not %d", len(gaps))
		}
		return
	}
	var marked []string
	mark := func(wanted bool, name string, symbol byte, cell int) {
		if wanted && b.cells[cell] == floor && !slices.Contains(b.cells, symbol) {
			b.cells[cell] = symbol
			marked = append(marked, fmt.Sprintf("the %s at %d,%d", name, cell/b.width+1, cell%b.width+1))
		}
	}
	mark(b.FindStart, "start", start, slices.Min(gaps))
	mark(b.FindExit, "exit", exit, slices.Max(gaps))
	if len(marked) > 0 {
		b.notef("the border has two gaps: %s", strings.Join(marked, " and "))
	}
}

// gaps returns, for each run of floor along the border, its first cell in reading order.
func (b *builder) gaps() []int {
	var gaps []int
	border := b.border()
	for i, cell := range border {
		switch {
		case b.cells[cell] == wall:
		case i > 0 && b.cells[border[i-1]] != wall:
			gaps[len(gaps)-1] = min(gaps[len(gaps)-1], cell)
		default:
			gaps = append(gaps, cell)
		}
	}
	// The last run goes on into the first, unless the map is a line and has no ring.
	if min(b.height, b.width) > 1 && len(gaps) > 1 && b.cells[0] != wall && b.cells[border[len(border)-1]] != wall {
		gaps = gaps[:len(gaps)-1]
	}
	return gaps
}

// border returns the outer cells clockwise, from the top left.
func (b *builder) border() []int {
	var cells []int
	for x := range b.width {
		cells = append(cells, x)
	}
	for y := 1; y < b.height; y++ {
		cells = append(cells, y*b.width+b.width-1)
	}
	if min(b.height, b.width) == 1 {
		return cells
	}
	for x := b.width - 2; x >= 0; x-- {
		cells = append(cells, (b.height-1)*b.width+x)
	}
	for y := b.height - 2; y > 0; y-- {
		cells = append(cells, y*b.width)
	}
	return cells
}
