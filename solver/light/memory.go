package light

import (
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
	"github.com/gridtrace/gridtrace/solver/internal/wave"
)

// memory states what a floor takes with these options, apart from reading its rows.
func memory(l bitgrid.Layout, opts Options) grid.Memory {
	const lampBytes = 18 // 8, in a list that grows
	plane := l.PlaneBytes()
	m := grid.Memory{
		// Walls, floor, torches and glowstones, and the last two listed if they are few.
		Puzzle: 5*plane + lampBytes*int64(len(opts.Lamps)),
		// One shape's light is kept while a sweep or a flood finds the other's.
		Solve: 5*planePool.Bytes(l.Words()) + wave.Bytes(l),
		Trace: 2*plane + fifo.Bytes[state](l.Height*l.Width),
	}
	if opts.Details {
		m.Solve += l.DrawnBytes()
	}
	return m
}
