package build

import (
	"context"
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// An Event is one block being lit. Its column, row and layer count x, z and y from
// 1 inside the box, as do those of its neighbors.
type Event struct {
	grid.Event
	Level int // the game's light level
}

// Trace runs one breadth-first search over the whole box, and calls visit for each
// block that light reaches. Levels expand from 15 down to 1: first the blocks queued
// by the level above, then the level's own sources in the order of the blocks. A
// block looks north, south, west, east, below and above.
//
// The event is valid only during the call. Trace stops with the first error of
// visit or ctx.
func (p *Puzzle) Trace(ctx context.Context, visit func(*Event) error) error {
	t := tracer{Puzzle: p, seen: make(bitgrid.Plane, p.words())}
	for level := maxLevel; level > 0; level-- {
		t.enqueueSources(level)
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
	return nil
}

type tracer struct {
	*Puzzle
	seen  bitgrid.Plane
	queue fifo.Queue[state]
	event Event
}

type state struct {
	index, parent, depth int32
}

func (t *tracer) enqueue(s state) grid.Verdict {
	if t.seen.Has(int(s.index)) {
		return grid.Seen
	}
	t.seen.Set(int(s.index))
	t.queue.Push(s)
	return grid.Queued
}

func (t *tracer) enqueueSources(level int) {
	for word := 0; word < t.words() && t.emits>>level&1 != 0; word++ {
		for w := t.sources(word, level); w != 0; w &= w - 1 {
			t.enqueue(state{index: int32(word<<6 + bits.TrailingZeros64(w))})
		}
	}
}

// cellAt returns where a block is, as an event counts it.
func (t *tracer) cellAt(index int) (_ grid.Cell, layer int) {
	x, y, z := t.offsets(index)
	return grid.Cell{Row: z + 1, Col: x + 1}, y + 1
}

func (t *tracer) expand(s state, level int) {
	e := &t.event
	e.Sequence++
	e.Cell, e.Layer = t.cellAt(int(s.index))
	e.Parent, e.Depth, e.Level, e.Neighbors = int64(s.parent), int(s.depth), level, e.Neighbors[:0]
	if level == 1 {
		return
	}
	listing := t.neighbors && e.Sequence > t.neighborsAfter
	steps, inside := t.steps(), t.inside(int(s.index))
	for side := range blocks.Sides {
		if !inside[side] {
			continue
		}
		neighbor, verdict := int(s.index)+steps[side], grid.Wall
		if t.canPass(neighbor, side) {
			verdict = t.enqueue(state{index: int32(neighbor), parent: int32(e.Sequence), depth: s.depth + 1})
		}
		if listing {
			cell, layer := t.cellAt(neighbor)
			e.Neighbors = append(e.Neighbors, grid.Neighbor{Cell: cell, Verdict: verdict, Layer: layer})
		}
	}
}
