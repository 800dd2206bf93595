package light

// A sweep moves all light one step by shifting the whole bit grid and masking
// the walls. It costs O(radius x cells/64) whatever the number of sources, so
// it suits many sources of small radius.
//
// It takes a band of rows through all steps, and counts it, while the band is in
// the processor's cache. Light reaches a band from up to a radius away, so that
// many more rows above and below are swept with it, and one fewer after each step.

import (
	"context"
	"sort"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/vector"
)

const (
	wordsPerBand = 4096
	// leastRadiiPerBand keeps the rows that are swept twice to a small share.
	leastRadiiPerBand = 8
)

func (p *Puzzle) sweep(ctx context.Context, s sources) (bitgrid.Plane, error) {
	lit := p.emptyPlane()
	err := p.eachBand(ctx, s.strongest(), func(b *band) { copy(lit[p.layout.Start(b.from):], b.sweep(ctx, s)) })
	return lit, err
}

// countBySweeps answers the puzzle without ever holding all of its light.
func (p *Puzzle) countBySweeps(ctx context.Context) (Result, error) {
	diamonds, squares := p.sources[Diamond], p.sources[Square]
	var kept []uint64
	lit := 0
	err := p.eachBand(ctx, max(diamonds.strongest(), squares.strongest()), func(b *band) {
		switch {
		case squares.empty():
			lit += vector.Count(b.sweep(ctx, diamonds))
		case diamonds.empty():
			lit += vector.Count(b.sweep(ctx, squares))
		default:
			kept = append(kept[:0], b.sweep(ctx, diamonds)...)
			addTo(kept, b.sweep(ctx, squares))
			lit += vector.Count(kept)
		}
	})
	if err != nil {
		return Result{}, err
	}
	return Result{Lit: lit, Dark: p.area - lit}, nil
}

// A band is some rows of the floor, with a margin. Its planes are laid out like a
// floor of that height.
type band struct {
	bitgrid.Layout
	from, to   int // the rows of the floor that it gives the light of
	top        int // the row of the floor at which its margin starts
	first, end int // the rows, counted from top, whose light can still reach its own
	open       bitgrid.Plane
	work       [3]bitgrid.Plane
}

func (p *Puzzle) eachBand(ctx context.Context, radius int, use func(*band)) error {
	height := p.layout.Height
	radius = min(max(radius, 0), height)
	rows := max(wordsPerBand/p.layout.Stride, leastRadiiPerBand*radius, 1)
	b := band{Layout: p.layout}
	b.Height = min(rows+2*radius, height)
	for i := range b.work {
		b.work[i] = planePool.Get(b.Words())
		defer planePool.Put(b.work[i])
	}
	for ; b.from < height && ctx.Err() == nil; b.from = b.to {
		b.to, b.top = min(b.from+rows, height), max(b.from-radius, 0)
		b.Height = min(b.to+radius, height) - b.top
		b.open = p.open // without walls all rows are alike, and the first stay in the cache
		if p.hasWalls() {
			b.open = b.partOf(p.open)
		}
		for _, plane := range b.work {
			b.ClearMargins(plane)
		}
		use(&b)
	}
	return ctx.Err()
}

// partOf returns the band's part of one of the floor's planes.
func (b *band) partOf(plane bitgrid.Plane) bitgrid.Plane { return plane[b.top*b.Stride:][:b.Words()] }

// narrow leaves out the rows that are more than so many steps from the band's own.
func (b *band) narrow(steps int) {
	b.first, b.end = max(b.from-b.top-steps, 0), min(b.to-b.top+steps, b.Height)
}

// rows returns the words of the rows that still count, shifted by so many rows.
func (b *band) rows(plane bitgrid.Plane, shift int) []uint64 {
	return plane[b.Start(b.first+shift):b.Start(b.end+shift)]
}

// sweep returns the light of the band's own rows, which holds until the next sweep.
func (b *band) sweep(ctx context.Context, s sources) []uint64 {
	own, other, spare := b.work[0], b.work[1], b.work[2]
	stepsLeft := s.strongest()
	b.narrow(max(stepsLeft, 0))
	cells, lamps := s.take(stepsLeft)
	lit := own
	if cells != nil && len(lamps) == 0 {
		lit = b.partOf(cells) // a step only reads it, so it needs no copy
	} else {
		clear(b.rows(lit, 0))
		b.add(lit, cells, lamps)
	}
	for stepsLeft--; stepsLeft >= 0 && ctx.Err() == nil; stepsLeft-- {
		if s.shape == Square { // a diagonal step is two straight ones, in either order
			b.spread(other, lit, lit, 0)
			b.narrow(stepsLeft)
			b.spreadUpright(spare, lit)
			b.spread(own, spare, other, 1)
		} else {
			own, other = other, own
			b.narrow(stepsLeft)
			b.spread(own, lit, lit, 1)
		}
		lit = own
		cells, lamps = s.take(stepsLeft)
		b.add(lit, cells, lamps)
	}
	return b.rows(lit, 0)
}

// add lights those of some sources of one radius that are in the band.
func (b *band) add(lit, cells bitgrid.Plane, lamps []lamp) {
	if cells != nil {
		addTo(b.rows(lit, 0), b.rows(b.partOf(cells), 0))
	}
	first, end := 64*b.Start(b.top+b.first), 64*b.Start(b.top+b.end)
	lamps = lamps[sort.Search(len(lamps), func(i int) bool { return int(lamps[i].pos) >= first }):]
	for ; len(lamps) > 0 && int(lamps[0].pos) < end; lamps = lamps[1:] {
		lit.Set(int(lamps[0].pos) - b.top*b.Down())
	}
}

// spread sets out to the open cells in or beside sideways, and to those that are
// reach rows above or below upright.
func (b *band) spread(out, sideways, upright bitgrid.Plane, reach int) {
	vector.Spread(b.rows(out, 0), sideways[b.Start(b.first)-1:], b.rows(upright, -reach), b.rows(upright, reach), b.rows(b.open, 0))
}

// spreadUpright sets out to the open cells in, above or below lit.
func (b *band) spreadUpright(out, lit bitgrid.Plane) {
	words := b.rows(out, 0)
	n := len(words)
	above, here, below, open := b.rows(lit, -1)[:n], b.rows(lit, 0)[:n], b.rows(lit, 1)[:n], b.rows(b.open, 0)[:n]
	for i := range words {
		words[i] = (above[i] | here[i] | below[i]) & open[i]
	}
}
