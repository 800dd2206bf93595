// Package cover lights the dark cells of a floor with few sources.
//
// Each room is solved alone. The best of a greedy cover and some shifted
// lattices (start.go) is improved by weighted local search (search.go) until it
// meets a lower bound (bound.go) or the room's share of the effort is spent.
// A room that is not too large is then refined by package setcover (explicit.go).
// Effort is counted in words and cells handled, never by the clock, so the
// result is the same on every run and machine.
package cover

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/wave"
)

// The effort for a floor is baseEffort plus cellEffort for each dark cell.
const (
	baseEffort = 240_000_000
	cellEffort = 400
)

// The cache of balls is measured in patches.
const (
	cachePatches = 3 << 20 // 48 MiB
	entryPatches = 8       // what an entry costs beside its patches, in memory and in work
)

// A Problem is a floor and the kind of source to place on it.
type Problem struct {
	bitgrid.Layout
	Open, Dark bitgrid.Plane
	Square     bool
	Radius     int // 1 or more
}

// Solve returns sources that light every dark cell, none of which can be spared,
// and a count that no such set is below. It fails only when ctx ends.
func Solve(ctx context.Context, p Problem) (sources bitgrid.Plane, lowerBound int, err error) {
	p.Radius = min(p.Radius, p.Height*p.Width) // no way is longer
	f := newFloor(p)
	search := &search{state: newState(f)}
	sources = p.NewPlane()
	dark := int64(p.Dark.Count())
	for r := range f.rooms() {
		effort := (baseEffort + cellEffort*dark) * int64(r.dark) / dark
		bound := f.lowerBound(ctx, r)
		best := search.improve(ctx, r, f.starts(ctx, r, bound, effort/4), bound, effort*3/4)
		if len(best) > bound && ctx.Err() == nil {
			var proven int
			best, proven, err = f.refine(ctx, r, best, float64(r.dark)/float64(dark))
			bound = max(bound, proven)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		for _, pos := range best {
			sources.Set(pos)
		}
		lowerBound += bound
	}
	return sources, lowerBound, nil
}

// An area is a set of cells, as the parts of a plane that are not empty.
type area []wave.Patch

func (a area) cells() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, p := range a {
			for w := p.Bits; w != 0; w &= w - 1 {
				if !yield(p.Word<<6 + bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}

// count returns the number of a's cells that are in plane.
func (a area) count(plane bitgrid.Plane) int {
	n := 0
	for _, p := range a {
		n += bits.OnesCount64(p.Bits & plane[p.Word])
	}
	return n
}

func (a area) addTo(plane bitgrid.Plane) {
	for _, p := range a {
		plane[p.Word] |= p.Bits
	}
}

func (a area) removeFrom(plane bitgrid.Plane) {
	for _, p := range a {
		plane[p.Word] &^= p.Bits
	}
}

// A floor is a problem with the tools that all stages share.
type floor struct {
	Problem
	random *rand.Rand
	work   int64 // done so far

	wave    *wave.Wave
	balls   map[int]area
	cached  int           // patches in balls
	unlit   bitgrid.Plane // of the current room; empty between stages
	patches area          // scratch
	choices []int         // scratch
}

func newFloor(p Problem) *floor {
	return &floor{
		Problem: p,
		random:  rand.New(rand.NewPCG(1, 2)), //nolint:gosec // a fixed seed makes placements repeatable
		wave:    wave.New(p.Layout, p.Square, p.Open, p.NewPlane(), p.NewPlane()),
		balls:   map[int]area{},
		unlit:   p.NewPlane(),
	}
}

// within returns the cells up to radius steps from pos, valid until the next call.
func (f *floor) within(pos, radius int) area {
	const patchWork = 6
	var handled int
	f.patches, handled = f.wave.Ball(f.patches[:0], pos, radius)
	if f.Square {
		handled *= 2
	}
	f.work += patchWork * int64(handled)
	return f.patches
}

// ball returns the cells that a source at pos lights, which are also the places
// from which a source lights pos. A cache of bounded size keeps a huge radius
// from costing cells x cells of memory.
func (f *floor) ball(pos int) area {
	b, ok := f.balls[pos]
	if !ok {
		b = slices.Clone(f.within(pos, f.Radius))
		f.cached += len(b) + entryPatches
		if f.cached > cachePatches {
			clear(f.balls)
			f.cached = len(b)
		}
		f.balls[pos] = b
		f.work += 16 * entryPatches
	}
	f.work += int64(len(b) + entryPatches)
	return b
}

// A room is a part of the floor that light cannot leave.
type room struct {
	open, needs area // all its cells, and the dark ones; in reading order
	dark        int  // the size of needs
}

// rooms yields the rooms that have dark cells.
func (f *floor) rooms() iter.Seq[room] {
	return func(yield func(room) bool) {
		done := f.NewPlane()
		for pos := range f.Dark.All() {
			if done.Has(pos) {
				continue
			}
			r := room{open: slices.Clone(f.within(pos, f.Height*f.Width))}
			slices.SortFunc(r.open, func(a, b wave.Patch) int { return cmp.Compare(a.Word, b.Word) })
			r.open.addTo(done)
			for _, p := range r.open {
				if p.Bits &= f.Dark[p.Word]; p.Bits != 0 {
					r.needs, r.dark = append(r.needs, p), r.dark+bits.OnesCount64(p.Bits)
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// stillUnlit yields each dark cell of r that is in f.unlit when its turn comes,
// in reading order, until ctx ends.
func (f *floor) stillUnlit(ctx context.Context, r room) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, p := range r.needs {
			for w := f.unlit[p.Word]; w != 0; w &= (w - 1) & f.unlit[p.Word] {
				if ctx.Err() != nil || !yield(p.Word<<6+bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}
