package light

import (
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// An Event is one cell lit by light of one shape.
type Event struct {
	grid.Event
	Level int // radius + 1 on a source, and 1 less with each step
	Shape Shape
}

// directions holds the four steps of a diamond, then the diagonals of a square.
var directions = [...]grid.Cell{
	{Row: -1}, {Row: +1}, {Col: -1}, {Col: +1},
	{Row: -1, Col: -1}, {Row: -1, Col: +1}, {Row: +1, Col: -1}, {Row: +1, Col: +1},
}

// Trace runs one breadth-first search for all diamond light, then one for all
// square light, and calls visit for each cell. Levels expand from the highest
// down to 1: first the cells queued by the level above, then the level's own
// sources in reading order.
//
// The event is valid only during the call. Trace stops with the first error of
// visit or ctx.
func (p *Puzzle) Trace(ctx context.Context, visit func(*Event) error) error {
	t := tracer{Puzzle: p, seen: p.layout.NewPlane()}
	for _, s := range p.sources {
		clear(t.seen)
		t.event.Shape = s.shape
		for level := s.strongest() + 1; level > 0; level-- {
			if t.queue.Len() == 0 {
				level = s.strongest() + 1
			}
			t.enqueueSources(s.take(level - 1))
			for range t.queue.Len() {
				if err := ctx.Err(); err != nil {
					return err
				}
				t.expand(t.queue.Pop(), level)
				if err := visit(&t.event); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

type tracer struct {
	*Puzzle
	seen  bitgrid.Plane
	queue fifo.Queue[state]
	event Event
}

type state struct {
	pos, parent, depth int32
}

func (t *tracer) enqueue(s state) grid.Verdict {
	if t.seen.Has(int(s.pos)) {
		return grid.Seen
	}
	t.seen.Set(int(s.pos))
	t.queue.Push(s)
	return grid.Queued
}

func (t *tracer) enqueueSources(cells bitgrid.Plane, lamps []lamp) {
	if cells != nil && len(lamps) > 0 { // merge the two into one reading order
		cells = slices.Clone(cells)
		for _, l := range lamps {
			cells.Set(int(l.pos))
		}
	}
	for pos := range cells.All() {
		t.enqueue(state{pos: int32(pos)})
	}
	for _, l := range lamps {
		t.enqueue(state{pos: l.pos})
	}
}

func (t *tracer) expand(s state, level int) {
	e := &t.event
	e.Sequence++
	e.Cell, e.Parent, e.Depth, e.Neighbors = t.layout.Cell(int(s.pos)), int64(s.parent), int(s.depth), e.Neighbors[:0]
	e.Level = level
	if level == 1 {
		return
	}
	listing := t.neighbors && e.Sequence > t.neighborsAfter
	steps := directions[:4]
	if e.Shape == Square {
		steps = directions[:]
	}
	for _, step := range steps {
		vertical := int(s.pos) + step.Row*t.layout.Down()
		pos, verdict := vertical+step.Col, grid.Wall
		// For a straight step, one of the two cells beside it is the cell itself.
		if t.open.Has(pos) && (t.open.Has(vertical) || t.open.Has(int(s.pos)+step.Col)) {
			verdict = t.enqueue(state{pos: int32(pos), parent: int32(e.Sequence), depth: s.depth + 1})
		}
		cell := grid.Cell{Row: e.Cell.Row + step.Row, Col: e.Cell.Col + step.Col}
		if listing && t.layout.Contains(cell) {
			e.Neighbors = append(e.Neighbors, grid.Neighbor{Cell: cell, Verdict: verdict})
		}
	}
}
