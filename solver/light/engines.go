package light

import (
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/vector"
)

// An engine returns the cells that sources of one shape light, in a plane from
// the pool.
type engine func(*Puzzle, context.Context, sources) (bitgrid.Plane, error)

// cheapestEngine compares what the engines would cost, in words swept one at a time.
func (p *Puzzle) cheapestEngine(s sources) (_ engine, isSweep bool) {
	const floodWordCost, floodSetup = 8, 1
	// A source's front is 2d + 1 rows high after d steps.
	fronts := func(radius int) float64 { return float64(radius+1) * float64(radius+1) }
	var flooded, stamped float64
	for _, l := range s.layers {
		flooded += float64(l.count) * fronts(l.radius)
	}
	for _, l := range s.lamps {
		flooded += fronts(int(l.radius))
		stamped += (2*float64(l.radius) + 1) * float64(1+l.radius/8)
	}
	words := float64(len(p.open))
	swept := float64(s.strongest()+1) * words
	if vector.Fast {
		swept /= 4
	}
	flooded = floodWordCost*min(flooded, float64(p.area)/2) + floodSetup*words
	switch {
	case !p.hasWalls() && len(s.layers) == 0 && stamped <= min(swept, flooded):
		return (*Puzzle).stamp, false
	case swept <= flooded:
		return (*Puzzle).sweep, true
	}
	return (*Puzzle).flood, false
}

func (p *Puzzle) hasWalls() bool { return p.area < p.layout.Height*p.layout.Width }

// onlySweeps reports whether no shape needs another engine.
func (p *Puzzle) onlySweeps() bool {
	return !slices.ContainsFunc(p.sources[:], func(s sources) bool { return !s.empty() && !s.swept })
}

// shine returns all lit cells, in a plane from the pool.
func (p *Puzzle) shine(ctx context.Context) (bitgrid.Plane, error) {
	var lit bitgrid.Plane
	for _, s := range p.sources {
		if s.empty() {
			continue
		}
		more, err := s.engine(p, ctx, s)
		if err != nil {
			return nil, err
		}
		if lit != nil {
			addTo(more, lit)
			planePool.Put(lit)
		}
		lit = more
	}
	if lit == nil {
		lit = p.emptyPlane()
	}
	return lit, ctx.Err()
}

func (p *Puzzle) emptyPlane() bitgrid.Plane {
	plane := planePool.Get(len(p.open))
	clear(plane)
	return plane
}

func addTo(plane, more bitgrid.Plane) {
	plane = plane[:len(more)]
	for i, w := range more {
		plane[i] |= w
	}
}
