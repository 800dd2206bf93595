package cover

import "github.com/gridtrace/gridtrace/solver/internal/wave"

// Bytes returns the most memory that Solve takes, whatever the planes hold.
func (p Problem) Bytes() int64 {
	const (
		patchBytes = 18 // 16, and what the allocator rounds up
		// A cell has its state, may be a gap and a choice, and every second one
		// may hold a source, which is in several lists.
		cellBytes = 96
		// Seven planes, an index, and three lists of a patch a word that grow.
		planes = 20
	)
	cells, span := int64(p.Height)*int64(p.Width), 2*int64(p.Radius)+1
	ball := min(span, int64(p.Height)) * min(span/64+2, int64(p.Stride))
	cache := min(cells*(ball+entryPatches), cachePatches+ball)
	return cellBytes*cells + planes*p.PlaneBytes() + wave.Bytes(p.Layout) + patchBytes*cache
}
