package light

// A sweep moves all light one step by shifting the whole bit grid and masking
// the walls. It costs O(radius x cells/64) whatever the number of sources, so
// it suits many sources of small radius.

import (
	"context"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

func (p *Puzzle) sweep(ctx context.Context, s sources) (bitgrid.Plane, error) {
	lit, next := p.workPlane(), p.workPlane()
	defer func() { planePool.Put(next) }()
	var spare bitgrid.Plane
	if s.shape == Square {
		spare = p.workPlane()
		defer planePool.Put(spare)
	}
	for stepsLeft, empty := s.strongest(), true; ; stepsLeft, empty = stepsLeft-1, false {
		cells, lamps := s.take(stepsLeft)
		if empty {
			clear(lit[copy(lit, cells):])
		} else {
			addTo(lit, cells)
		}
		for _, l := range lamps {
			lit.Set(int(l.pos))
		}
		if stepsLeft == 0 || ctx.Err() != nil {
			return lit, ctx.Err()
		}
		if s.shape == Square {
			// A diagonal step is two straight ones, in either order.
			p.stepApart(next, spare, lit)
			p.stepBoth(lit, spare, next)
		} else {
			p.stepBoth(next, lit, lit)
			lit, next = next, lit
		}
	}
}

// workPlane returns a plane whose rows a step will overwrite.
func (p *Puzzle) workPlane() bitgrid.Plane {
	plane := planePool.Get(len(p.open))
	clear(plane[:p.layout.Start(0)])
	clear(plane[p.layout.Start(p.layout.Height):])
	return plane
}

// stepBoth sets out to the open cells in or beside sideways, and those above or
// below upright.
func (p *Puzzle) stepBoth(out, sideways, upright bitgrid.Plane) {
	first, stride := p.layout.Start(0), p.layout.Stride
	open := p.open[first:p.layout.Start(p.layout.Height)]
	n := len(open)
	above, below, following := upright[first-stride:][:n], upright[first+stride:][:n], sideways[first+1:][:n]
	out = out[first:][:n]
	w, carry := sideways[first], uint64(0)
	for i, next := range following {
		out[i] = (w | w<<1 | carry | w>>1 | next<<63 | above[i] | below[i]) & open[i]
		w, carry = next, w>>63
	}
}

// stepApart sets sideways to the open cells in or beside lit, and upright to
// those in, above or below it.
func (p *Puzzle) stepApart(sideways, upright, lit bitgrid.Plane) {
	for i, stride := p.layout.Start(0), p.layout.Stride; i < p.layout.Start(p.layout.Height); i++ {
		w := lit[i]
		sideways[i] = (w | w<<1 | lit[i-1]>>63 | w>>1 | lit[i+1]<<63) & p.open[i]
		upright[i] = (w | lit[i-stride] | lit[i+stride]) & p.open[i]
	}
}
