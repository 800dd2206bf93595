package light

// A flood follows only the edge of the light, which takes in each source when
// it has that source's radius left to go. No cell is reached twice, so it costs
// O(cells + sources) and suits few sources or large radii.

import (
	"context"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/wave"
)

func (p *Puzzle) flood(ctx context.Context, s sources) (bitgrid.Plane, error) {
	lit, spare := p.emptyPlane(), p.emptyPlane()
	defer planePool.Put(spare)
	w := wave.New(p.layout, s.shape == Square, p.open, lit, spare)
	for stepsLeft := s.strongest(); stepsLeft >= 0 && ctx.Err() == nil; {
		cells, lamps := s.take(stepsLeft)
		for i, word := range cells {
			if word != 0 {
				w.Add(i, word)
			}
		}
		for _, l := range lamps {
			w.Add(int(l.pos>>6), 1<<(l.pos&63))
		}
		if stepsLeft == 0 || w.Done() {
			stepsLeft = s.strongest()
		} else {
			w.Step()
			stepsLeft--
		}
	}
	return lit, ctx.Err()
}
