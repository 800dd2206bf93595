package blast

import (
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// An Event is one bomb going off. Its parent is the event whose ray set its tick,
// or 0 if its own fuse did. Its neighbors are all cells that its rays meet.
type Event struct {
	grid.Event
	Tick int
}

// Trace calls visit for each bomb that goes off. A tick's queue starts with the
// bombs already due then, in reading order, and bombs hit with no delay join its
// end. A bomb looks at distance 1, then 2, and so on; at each distance down, up,
// right and left.
//
// The event is valid only during the call. Trace stops with the first error of
// visit or ctx, or where [Puzzle.Solve] would find that too many cells burn.
func (p *Puzzle) Trace(ctx context.Context, visit func(*Event) error) error {
	var e Event
	s := p.newSimulation()
	return s.run(ctx, func(b dueBomb) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		e.Sequence, e.Cell, e.Parent, e.Depth = int64(s.sequence), p.layout.Cell(int(b.pos)), int64(b.parent), int(b.depth)
		e.Tick, e.Neighbors = int(b.tick), e.Neighbors[:0]
		if p.neighbors && e.Sequence > p.neighborsAfter {
			s.listNeighbors(&e)
		}
		return visit(&e)
	}, nil)
}

// listNeighbors walks the rays of the bomb that has just gone off.
func (s *simulation) listNeighbors(e *Event) {
	hits := s.hits
	for distance := 1; distance <= slices.Max(s.lengths[:]); distance++ {
		for i, d := range directions {
			if distance > s.lengths[i] {
				continue
			}
			c := grid.Cell{Row: e.Cell.Row + d.Row*distance, Col: e.Cell.Col + d.Col*distance}
			verdict := grid.Burned
			switch pos := s.layout.Pos(c); {
			case s.walls.Has(pos):
				verdict = grid.Wall
			case s.crates.Has(pos):
				verdict = grid.Destroyed
			case len(hits) > 0 && int(hits[0].pos) == pos:
				verdict, hits = grid.Queued, hits[1:]
			case s.left.Has(pos):
				verdict = grid.Seen
			}
			e.Neighbors = append(e.Neighbors, grid.Neighbor{Cell: c, Verdict: verdict})
		}
	}
}
