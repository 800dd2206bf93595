package maze

import (
	"cmp"
	"context"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// closestWalk returns the moves of [Maps.ClosestPath].
func (p *Puzzle) closestWalk(ctx context.Context) ([]direction, error) {
	type candidate struct {
		distance int32
		cost     int64
		cell     grid.Cell
	}
	var best *candidate
	distances, e := p.distancesToExits(), p.newExplorer()
	err := e.explore(ctx, func(pos int, cost int64) bool {
		c := p.cell(pos)
		distance := distances[(c.Row-1)*p.width+c.Col-1]
		if best == nil {
			best = &candidate{distance, cost, c}
		}
		if cmp.Or(cmp.Compare(distance, best.distance), cmp.Compare(cost, best.cost), c.Row-best.cell.Row, c.Col-best.cell.Col) < 0 {
			*best = candidate{distance, cost, c}
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return e.movesTo(ctx, p.pos(best.cell.Row, best.cell.Col))
}

// distancesToExits returns each cell's Manhattan distance to an exit, in reading
// order. One pass finds the exits above and to the left, and a second the rest.
func (p *Puzzle) distancesToExits() []int32 {
	width, distances := p.width, make([]int32, p.height*p.width)
	for y := range p.height {
		for x := range width {
			i, d := y*width+x, int32(p.height+width)
			if isExit(p.cells[p.pos(y+1, x+1)]) {
				d = 0
			}
			if y > 0 {
				d = min(d, distances[i-width]+1)
			}
			if x > 0 {
				d = min(d, distances[i-1]+1)
			}
			distances[i] = d
		}
	}
	for y := p.height - 1; y >= 0; y-- {
		for x := width - 1; x >= 0; x-- {
			i := y*width + x
			if y+1 < p.height {
				distances[i] = min(distances[i], distances[i+width]+1)
			}
			if x+1 < width {
				distances[i] = min(distances[i], distances[i+1]+1)
			}
		}
	}
	return distances
}
