package build

// A sweep moves all light one step by shifting the plane of lit blocks to each
// side. Sources join when the light has come down to their level, so after 14
// sweeps at most, each block has been lit at the level that it keeps:
// O(blocks/64) a sweep, whatever the number of sources.

import (
	"context"
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
)

// margin is the empty words before and after a plane that is swept, so that a shift
// by a layer stays inside it.
func (l *layout) margin() int { return l.layerShift()/64 + 2 }

// layerShift is the longest that matters: light never leaves a box of one layer.
func (l *layout) layerShift() int {
	if l.layer == l.size {
		return l.width
	}
	return l.layer
}

// darken removes the safe ones from some spots, and returns those that are left. If
// levels is not nil, it gets the light.
func (p *Puzzle) darken(ctx context.Context, spots bitgrid.Plane, levels *levelPlanes) (bitgrid.Plane, error) {
	words, margin := p.words(), p.margin()
	lit, next := make(bitgrid.Plane, words+2*margin), make(bitgrid.Plane, words+2*margin)
	lowest, brightest := p.safeLevel, bits.Len16(p.emits)-1
	if levels != nil {
		lowest = 1
	}
	for level := brightest; level >= lowest; level-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		before, after := lit[margin:][:words], next[margin:][:words]
		if level < brightest {
			p.sweep(after, lit)
		}
		if p.emits>>level&1 != 0 {
			for i := range after {
				after[i] |= p.sources(i, level)
			}
		}
		if levels != nil {
			levels.record(before, after, level)
		}
		if level == p.safeLevel {
			for i, w := range after {
				spots[i] &^= w
			}
		}
		lit, next = next, lit
	}
	return spots, nil
}

// sweep sets out to the blocks that are lit or that light can enter from one that
// is. lit has its margins, and out has none.
func (p *Puzzle) sweep(out, lit bitgrid.Plane) {
	margin := p.margin()
	own, following := lit[margin:][:len(out)], lit[margin+1:][:len(out)]
	west, east := p.from[blocks.West][:len(out)], p.from[blocks.East][:len(out)]
	carry := uint64(0)
	for i, w := range own {
		out[i] = w | (w<<1|carry)&west[i] | (w>>1|following[i]<<63)&east[i]
		carry = w >> 63
	}
	steps := p.steps()
	for _, side := range []blocks.Side{blocks.North, blocks.South, blocks.Below, blocks.Above} {
		if side < blocks.Below || p.layer < p.size {
			first := 64*margin + steps[side]
			addShifted(out, lit[first>>6:], uint(first&63), p.from[side])
		}
	}
}

// addShifted adds to out the bits of source from shift on, where mask has them.
func addShifted(out, source bitgrid.Plane, shift uint, mask bitgrid.Plane) {
	low, high, mask := source[:len(out)], source[1:][:len(out)], mask[:len(out)]
	if shift == 0 {
		for i, w := range low {
			out[i] |= w & mask[i]
		}
		return
	}
	for i, w := range low {
		out[i] |= (w>>(shift&63) | high[i]<<(-shift&63)) & mask[i]
	}
}
