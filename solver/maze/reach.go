package maze

// One search from the start gives the most time with which each cell can be
// entered. One from the exits, against the direction of the steps, gives the most
// time that is left of a full timer after the way from each cell to an exit, or to
// a reset that leads to one. An escape follows where the two add up to more than
// the timer.

import (
	"context"
	"math"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/scratch"
)

// drawReach takes the most time with which each cell is entered, and the most that
// is left after the way from it to an exit.
func drawReach[M mark](p *Puzzle, escaped bool, timer M, forward, backward []M) []string {
	// The tests are too random to branch on, so their signs pick the symbol.
	symbols := [8]byte{'.', '!', '.', '!', '#', '#', '#', '#'}
	if escaped {
		symbols[3] = '+'
	}
	backward[p.start] = timer
	isWall := [256]int64{wall: 4}
	return p.draw(func(pos int) byte {
		time := int64(forward[pos])
		canEnter, canEscape := -time>>63&1, (int64(timer)-time-int64(backward[pos]))>>63&2
		return symbols[(canEnter|canEscape|isWall[p.cells[pos]])&7]
	})
}

// reachAfter takes an explorer that has entered all it can.
func (p *Puzzle) reachAfter(ctx context.Context, e explorer, escaped bool) ([]string, error) {
	forward, timed := e.(*search)
	if !timed { // so a walk can always turn back, as if each cell were entered with a full timer
		marks := e.(*dijkstra).marks //nolint:forcetypeassert // there is no third explorer
		for pos := range marks {
			marks[pos] &= entered
		}
		return drawReach(p, escaped, entered, marks, marks), nil
	}
	mostTime := forward.mostTime
	*forward = search{} // the next search takes its place in the memory that is stated
	backward := p.newSearch(p.timer, p.timer)
	backward.backward = true
	for pos := range p.allExits() {
		if err := backward.queue.makeRoom(p); err != nil {
			return nil, err
		}
		backward.addRoot(pos, backward.timer)
	}
	if err := backward.run(ctx, func(*queued[state]) bool { return true }); err != nil {
		return nil, err
	}
	return drawReach(p, escaped, backward.timer, mostTime, backward.mostTime), nil
}

// reachByLevels runs both searches of a plain maze on the engine of levels.go.
func (p *Puzzle) reachByLevels(ctx context.Context, escaped bool) ([]string, error) {
	// A walk out to a cell and on to an exit can be twice as long as one leg.
	switch timer := int(min(int64(p.timer), 2*int64(p.height)*int64(p.width))); {
	case timer <= math.MaxUint8:
		return reachByMarks(ctx, p, escaped, uint8(timer), &bytePool)
	case timer <= math.MaxUint16:
		return reachByMarks(ctx, p, escaped, uint16(timer), &shortPool)
	default:
		return reachByMarks(ctx, p, escaped, int32(timer), &longPool)
	}
}

func reachByMarks[M mark](ctx context.Context, p *Puzzle, escaped bool, timer M, pool *scratch.Pool[M]) ([]string, error) {
	forward, backward := pool.Get(len(p.cells)), pool.Get(len(p.cells))
	defer pool.Put(forward)
	defer pool.Put(backward)
	first := [256]M{exit: timer, wall: timer} // neither is ever entered
	for pos, kind := range p.cells {
		forward[pos] = first[kind]
	}
	copy(backward, forward)
	forward[p.start] = timer
	if err := markAll(ctx, p, timer, forward, []int32{int32(p.start)}); err != nil {
		return nil, err
	}
	if escaped {
		if err := markAll(ctx, p, timer, backward, p.exits()); err != nil {
			return nil, err
		}
	}
	for pos := range p.all(exit) {
		canEnter := func(beside int) bool { return p.cells[beside] < exit && forward[beside] > 1 }
		if around := p.around(pos); !slices.ContainsFunc(around[:], canEnter) {
			forward[pos] = 0
		}
	}
	return drawReach(p, escaped, timer, forward, backward), nil
}

// markAll raises the marks from some roots as far as they go.
func markAll[M mark](ctx context.Context, p *Puzzle, timer M, marks []M, roots []int32) error {
	s := newLevelSearch(p, timer, marks, roots)
	for len(s.level) > 0 && ctx.Err() == nil {
		s.advance(0)
	}
	return ctx.Err()
}
