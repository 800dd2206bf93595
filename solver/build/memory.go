package build

import (
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// memory states what the puzzle takes, apart from placing torches.
func (p *Puzzle) memory(paletteEntries int) grid.Memory {
	const entryBytes, positionBytes = 128, 24 // an entry may also be listed as unknown
	plane := 8 * int64(p.words())
	m := grid.Memory{
		Puzzle: 14*plane + entryBytes*int64(paletteEntries),
		Solve:  4*plane + 4*8*int64(p.margin()),
		Trace:  plane + fifo.Bytes[state](p.size),
	}
	if p.levels {
		m.Solve += 12 * plane
	}
	if p.details {
		m.Solve += positionBytes * int64(min(p.size, maxDark))
	}
	return m
}
