package generate

// A cell of a chain or a maze is known by its index in reading order.

import (
	"bytes"
	"slices"
	"strings"
)

func filled(height, width int, symbol byte) Case {
	return Case{Height: height, Width: width, cells: bytes.Repeat([]byte{symbol}, height*width)}
}

func fromRows(power int, rows ...string) Case {
	return Case{Height: len(rows), Width: len(rows[0]), cells: []byte(strings.Join(rows, "")), power: power}
}

func (c Case) rows() []string {
	rows := make([]string, 0, c.Height)
	for row := range slices.Chunk(c.cells, c.Width) {
		rows = append(rows, string(row))
	}
	return rows
}

func (c Case) clone() Case {
	c.cells, c.torches, c.glowstones = slices.Clone(c.cells), slices.Clone(c.torches), slices.Clone(c.glowstones)
	return c
}

func (c Case) transposed() Case {
	turned := Case{Height: c.Width, Width: c.Height, cells: make([]byte, len(c.cells)), power: c.power}
	for i, symbol := range c.cells {
		turned.cells[i%c.Width*c.Height+i/c.Width] = symbol
	}
	return turned
}

func (c Case) neighbors(cell int) []int {
	found := make([]int, 0, 4)
	if cell >= c.Width {
		found = append(found, cell-c.Width)
	}
	if cell+c.Width < len(c.cells) {
		found = append(found, cell+c.Width)
	}
	if cell%c.Width > 0 {
		found = append(found, cell-1)
	}
	if cell%c.Width < c.Width-1 {
		found = append(found, cell+1)
	}
	return found
}

// appendCells writes a line a row, with a space between symbols.
func appendCells(text []byte, c Case) []byte {
	text = slices.Grow(text, 2*len(c.cells))
	for row := range slices.Chunk(c.cells, c.Width) {
		for _, symbol := range row {
			text = append(text, symbol, ' ')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// windingPath returns a path from the top left that runs back and forth over the
// whole grid, along rows or along columns, with a gap of so many cells between runs.
func windingPath(r *random, height, width, gap int) []int {
	runs, length, runStride, stride := height, width, width, 1
	if r.percent(50) {
		runs, length, runStride, stride = width, height, 1, width
	}
	var path []int
	at, direction := 0, 1
	for run := range runs {
		path = append(path, run*runStride+at*stride)
		if run%(gap+1) != 0 {
			continue
		}
		for range length - 1 {
			at += direction
			path = append(path, run*runStride+at*stride)
		}
		direction = -direction
	}
	return path
}
