// Package oracle answers the puzzles in the slowest, most obvious way, for the
// solver to be checked against. It shares no code with the solver, only the
// plain types of package grid. It takes compact, valid rows.
package oracle

import "github.com/gridtrace/gridtrace/solver/grid"

// An Event is a trace event of any puzzle.
type Event struct {
	grid.Event
	Value  int // the chain, the time left, the level or the tick
	Cost   int
	Square bool
}

var (
	up    = grid.Cell{Row: -1}
	down  = grid.Cell{Row: +1}
	left  = grid.Cell{Col: -1}
	right = grid.Cell{Col: +1}
)

const outside = 0

// at returns the symbol of a cell, or outside.
func at(rows []string, c grid.Cell) byte {
	if c.Row < 1 || c.Row > len(rows) || c.Col < 1 || c.Col > len(rows[0]) {
		return outside
	}
	return rows[c.Row-1][c.Col-1]
}

func walk(c, direction grid.Cell, steps int) grid.Cell {
	return grid.Cell{Row: c.Row + direction.Row*steps, Col: c.Col + direction.Col*steps}
}

// Find returns the cells that hold a symbol, in reading order.
func Find(rows []string, symbol byte) []grid.Cell {
	var cells []grid.Cell
	for y, row := range rows {
		for x := range len(row) {
			if row[x] == symbol {
				cells = append(cells, grid.Cell{Row: y + 1, Col: x + 1})
			}
		}
	}
	return cells
}

func root(c grid.Cell, value int) Event { return Event{Event: grid.Event{Cell: c}, Value: value} }

func (e *Event) child(c grid.Cell, value int) Event {
	return Event{Event: grid.Event{Cell: c, Parent: e.Sequence, Depth: e.Depth + 1}, Value: value, Square: e.Square}
}

func (e *Event) saw(c grid.Cell, verdict grid.Verdict) {
	e.Neighbors = append(e.Neighbors, grid.Neighbor{Cell: c, Verdict: verdict})
}
