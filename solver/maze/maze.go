// Package maze solves mazes against a resetting timer (HDU 1072, Nightmare).
//
// Each step up, down, left or right takes 1 from the timer. A step that would
// bring it to 0 is impossible, even onto a reset or an exit. Stepping onto a
// reset winds it up again. The question is how few steps lead to an exit.
package maze

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/rows"
)

const defaultTimer = 6

// The kinds of cell. Their values are what a search starts from: see search.go.
const (
	reset = 0
	floor = 1
	start = 125
	exit  = 126
	wall  = 127
)

const (
	letterSymbols = "#.SER"
	digitSymbols  = "01234"
)

var (
	letters = newLegend(letterSymbols, digitSymbols)
	digits  = newLegend(digitSymbols, letterSymbols)
)

func newLegend(own, other string) *rows.Legend {
	kinds := func(s string) map[byte]string {
		return map[byte]string{wall: s[0:1], floor: s[1:2], start: s[2:3], exit: s[3:4], reset: s[4:5]}
	}
	const hint = "either # wall, . floor, S start, E exit, R reset or 0 wall, 1 floor, 2 start, 3 exit, 4 reset"
	foreign := rows.NewLegend(kinds(other), nil)
	return rows.NewLegend(kinds(own), func(symbol rune) string {
		if foreign.Knows(symbol) {
			return fmt.Sprintf("%q mixes digits with the other legend; use %s", string(symbol), hint)
		}
		return rows.Unknown(hint)(symbol)
	})
}

// Options widen the judge problem, which the zero value describes.
type Options struct {
	Timer     int  // at the start and after a reset; 0 means 6
	Details   bool // fill Result.Moves
	Neighbors bool // fill Event.Neighbors
	Limits    grid.Limits
	Budget    grid.Budget // is asked for the puzzle's memory; may be nil

	// NeighborsAfter leaves the neighbors out of the events up to this sequence,
	// which spares their cost when a trace is resumed.
	NeighborsAfter int64
}

// An Outcome says how a maze ends.
type Outcome int

// The outcomes.
const (
	Escaped  Outcome = iota + 1
	TimedOut         // a longer timer would allow an escape
	WalledIn         // no timer would
)

// A Result is the answer to a puzzle.
type Result struct {
	Outcome Outcome
	Steps   int    // the fewest to an exit, or -1
	Moves   string // the shortest escape that comes first in the order U, D, L, R
}

// A Puzzle is a valid maze. It is immutable and safe for concurrent use.
type Puzzle struct {
	layout
	cells          []byte // kinds by position, with walls all around
	start          int
	timer          int
	details        bool
	neighbors      bool
	neighborsAfter int64
	budget         grid.Budget
	readerBytes    int64
}

// New reads rows of # (wall), . (floor), S (start), E (exit) and R (reset), or
// of the digits 0 to 4 in that order. Its errors are of type [*grid.InputError]
// or [*grid.LimitError], or those of the budget.
func New(lines []string, opts Options) (*Puzzle, error) {
	timer := cmp.Or(opts.Timer, defaultTimer)
	if err := check.AtLeast("timer", timer, 1); err != nil {
		return nil, err
	}
	reader, err := rows.Open(lines, opts.Limits)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{
		layout: newLayout(reader.Height, reader.Width),
		timer:  min(timer, math.MaxInt32), details: opts.Details, neighbors: opts.Neighbors, neighborsAfter: opts.NeighborsAfter,
		budget: opts.Budget, readerBytes: reader.Bytes(),
	}
	legend := letters
	if digits.Knows(reader.FirstSymbol()) {
		legend = digits
	}
	if err := reader.RefuseShort(legend); err != nil {
		return nil, err
	}
	if err := check.Memory(p.budget, p.memory(p.usualQueue())); err != nil {
		return nil, err
	}
	p.cells = bytes.Repeat([]byte{wall}, p.size())
	if err := reader.Kinds(legend, bandHeight, func(y int) []byte { return p.cells[p.pos(y+1, 1):] }); err != nil {
		return nil, err
	}
	for pos := range p.all(start) {
		if p.start != 0 {
			second := p.cell(pos)
			if first := p.cell(p.start); first.Row > second.Row {
				second = first
			}
			return nil, reader.ErrorAt(second.Row-1, second.Col-1, "a second start; a maze has exactly one")
		}
		p.start = pos
	}
	if p.start == 0 {
		return nil, check.Invalid(rows.Field, "there is no start; mark one cell S or 2")
	}
	if bytes.IndexByte(p.cells, exit) < 0 {
		return nil, check.Invalid(rows.Field, "there is no exit; mark a cell E or 3")
	}
	return p, nil
}

// all yields the positions of one kind of cell.
func (p *Puzzle) all(kind byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for pos := 0; ; pos++ {
			skip := bytes.IndexByte(p.cells[pos:], kind)
			pos += skip
			if skip < 0 || !yield(pos) {
				return
			}
		}
	}
}

// Size returns the number of rows and columns.
func (p *Puzzle) Size() (height, width int) { return p.height, p.width }

// Rows returns the grid in compact form, as #, ., S, E and R.
func (p *Puzzle) Rows() []string {
	symbols := [...]byte{wall: '#', floor: '.', start: 'S', exit: 'E', reset: 'R'}
	lines, line := make([]string, p.height), make([]byte, p.width)
	for y := range lines {
		for x := range line {
			line[x] = symbols[p.cells[p.pos(y+1, x+1)]]
		}
		lines[y] = string(line)
	}
	return lines
}

// longestLeg cuts the timer down to the longest that makes a difference.
func (p *Puzzle) longestLeg() int { return min(p.timer, p.height*p.width) }

// Solve answers the puzzle in O(cells x min(timer, resets + 1)) time at worst,
// and with memory for the cells alone. It fails only when ctx ends.
func (p *Puzzle) Solve(ctx context.Context) (Result, error) {
	var res Result
	var err error
	// Narrow marks keep more of the grid in cache.
	switch timer := p.longestLeg(); {
	case timer < exit: // the kinds themselves serve as marks
		res, err = escape(ctx, p, uint8(timer), &bytePool)
	case timer <= math.MaxUint16:
		res, err = escape(ctx, p, uint16(timer), &shortPool)
	default:
		res, err = escape(ctx, p, int32(timer), &longPool)
	}
	if err != nil || res.Outcome == Escaped {
		return res, err
	}
	switch connected, err := p.connected(ctx); {
	case err != nil:
		return Result{}, err
	case connected:
		return Result{Outcome: TimedOut, Steps: -1}, nil
	}
	return Result{Outcome: WalledIn, Steps: -1}, nil
}
