package maze

import (
	"context"
	"math"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// An Event is one visit to a cell. A cell is visited again whenever it is
// reached with more time left.
type Event struct {
	grid.Event
	TimeLeft int // counted after a reset; 0 in an untimed maze
	Cost     int // from the start; 0 if the maze has no costs
}

// Trace runs a search over (cell, time left) and calls visit for each state. A
// state looks up, down, left and right, and with diagonals then up-left, up-right,
// down-left and down-right. The last event of an escape is its exit, which has no
// neighbors.
//
// Without costs, the search is breadth-first and ends as soon as an exit is
// queued. With costs, states leave the queue by cost, and among equals in the
// order queued, and the search ends when an exit leaves it.
//
// The event is valid only during the call. Trace stops with the first error of
// visit, ctx or the budget, or with a [*grid.LimitError] for a cost that 32 bits
// cannot hold.
func (p *Puzzle) Trace(ctx context.Context, visit func(*Event) error) error {
	t := tracer{visit: visit}
	if p.untimed {
		t.search = p.newSearch(0, 0)
	} else {
		t.search = p.newSearch(p.timer, p.timeLeft)
	}
	t.addRoot(p.start, t.timeLeft)
	for {
		at, ok := t.next()
		if !ok {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		t.listing, t.neighbors = p.neighbors && t.sequence > p.neighborsAfter, t.neighbors[:0]
		if isExit(p.cells[at.item.pos]) {
			return t.report(&at)
		}
		if err := t.queue.makeRoom(p); err != nil {
			return err
		}
		exit, escaped := t.expand(&at, !p.hasCosts)
		if err := t.report(&at); err != nil {
			return err
		}
		if escaped {
			t.sequence++
			t.neighbors = t.neighbors[:0]
			return t.report(&queued[state]{item: exit})
		}
	}
}

type tracer struct {
	*search
	visit func(*Event) error
	event Event
}

func (t *tracer) report(at *queued[state]) error {
	e, s := &t.event, &at.item
	e.Sequence, e.Cell, e.Parent, e.Depth, e.Neighbors = t.sequence, t.cell(int(s.pos)), s.parent, int(s.depth), t.neighbors
	if !t.untimed {
		e.TimeLeft = int(s.time)
	}
	if t.hasCosts {
		if at.cost > math.MaxInt32 {
			return errCostTooHigh("cost")
		}
		e.Cost = int(at.cost)
	}
	return t.visit(e)
}
