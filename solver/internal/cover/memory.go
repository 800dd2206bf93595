package cover

import (
	"github.com/gridtrace/gridtrace/solver/internal/setcover"
	"github.com/gridtrace/gridtrace/solver/internal/wave"
)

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
	return cellBytes*cells + planes*p.PlaneBytes() + wave.Bytes(p.Layout) + patchBytes*cache + p.listedBytes()
}

// listedBytes is for the largest room that may go to package setcover.
func (p Problem) listedBytes() int64 {
	span := 2*int64(p.Radius) + 1
	cells := min(int64(p.Height)*int64(p.Width), int64(maxListedRuns/p.ballRows()))
	ball := min(min(span, int64(p.Height))*min(span, int64(p.Width)), cells)
	runs := min(cells*ball, maxListedRuns+ball)
	return setcover.Bytes(int(cells), int(cells), int(runs), cells*ball)
}
