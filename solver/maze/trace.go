package maze

import (
	"context"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// An Event is one visit to a cell. A cell is visited again whenever it is
// reached with more time left.
type Event struct {
	grid.Event
	TimeLeft int // counted after a reset
}

// Trace runs a breadth-first search over (cell, time left) and calls visit for
// each state. An expansion looks up, down, left and right. The search ends as
// soon as an exit is queued, and that exit is the last event.
//
// The event is valid only during the call. Trace stops with the first error of
// visit, ctx or the budget.
func (p *Puzzle) Trace(ctx context.Context, visit func(*Event) error) error {
	t := tracer{Puzzle: p, mostTime: make([]int32, len(p.cells)), admitted: p.usualQueue()}
	t.enqueue(p.start, p.timer)
	for depth := 0; t.queue.Len() > 0; depth++ {
		for range t.queue.Len() {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := t.makeRoom(); err != nil {
				return err
			}
			s := t.queue.Pop()
			t.begin(s, depth)
			out, escaped := t.expand(s)
			if err := visit(&t.event); err != nil {
				return err
			}
			if escaped {
				t.begin(out, depth+1)
				return visit(&t.event)
			}
		}
	}
	return nil
}

type tracer struct {
	*Puzzle
	mostTime []int32 // with which each cell was queued
	queue    fifo.Queue[state]
	admitted int // the states that the budget has allowed in the queue
	event    Event
}

type state struct {
	pos, time int32
	parent    int64
}

// makeRoom asks the budget for a longer queue if the next expansion may need it.
func (t *tracer) makeRoom() error {
	if t.queue.Len()+4 <= t.admitted {
		return nil
	}
	t.admitted += t.admitted / 2
	return check.Memory(t.budget, t.memory(t.admitted))
}

func (t *tracer) enqueue(pos, time int) state {
	s := state{pos: int32(pos), time: int32(time), parent: t.event.Sequence}
	t.mostTime[pos] = s.time
	t.queue.Push(s)
	return s
}

func (t *tracer) begin(s state, depth int) {
	e := &t.event
	e.Sequence++
	e.Cell, e.Parent, e.Depth, e.Neighbors = t.cell(int(s.pos)), s.parent, depth, e.Neighbors[:0]
	e.TimeLeft = int(s.time)
}

// expand queues the neighbors of s up to the first exit, which it returns.
func (t *tracer) expand(s state) (out state, escaped bool) {
	for _, pos := range t.around(int(s.pos)) {
		kind, time := t.cells[pos], int(s.time)-1
		if kind == reset {
			time = t.timer
		}
		switch {
		case kind == wall:
			t.look(pos, grid.Wall)
		case s.time == 1:
			t.look(pos, grid.TimedOut)
		case int(t.mostTime[pos]) >= time:
			t.look(pos, grid.Seen)
		default:
			t.look(pos, grid.Queued)
			if queued := t.enqueue(pos, time); kind == exit {
				return queued, true
			}
		}
	}
	return state{}, false
}

func (t *tracer) look(pos int, verdict grid.Verdict) {
	if t.neighbors && t.event.Sequence > t.neighborsAfter {
		t.report(t.cell(pos), verdict)
	}
}

func (t *tracer) report(c grid.Cell, verdict grid.Verdict) {
	if t.contains(c) {
		t.event.Neighbors = append(t.event.Neighbors, grid.Neighbor{Cell: c, Verdict: verdict})
	}
}
