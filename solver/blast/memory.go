package blast

import (
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/rows"
)

// puzzleBytes returns the memory of a board and its listed bombs.
func puzzleBytes(r *rows.Reader, opts Options) int64 {
	const ownBombBytes = 24 // in two lists
	return r.Bytes() + 4*r.PlaneBytes() + ownBombBytes*int64(len(opts.Bombs))
}

// memory states what the work on a valid board takes, given the bytes that the
// board itself holds.
func (p *Puzzle) memory(held int64) grid.Memory {
	// Each is in a list that grows, and so takes a little over twice its size.
	const dueBytes, burnedBytes, hitBytes, neighborBytes, waveBytes = 36, 9, 18, 72, 200
	const cellBytes = 18

	power := p.power
	for _, b := range p.own {
		power = max(power, int(b.power))
	}
	cross := int64(min(4*power+1, p.layout.Height+p.layout.Width)) // what one bomb burns
	bombs := int64(p.bombs.Count())
	burned := min(bombs*cross, int64(p.mostBurned)+cross)
	due := min(bombs, 2*burned+int64(len(p.fuses)))

	work := 5*p.layout.PlaneBytes() + 3*8*int64(columnWords(p.layout)) + 2*dueBytes*due + 2*burnedBytes*burned + hitBytes*cross
	m := grid.Memory{Puzzle: held, Solve: work + 2*cellBytes*burned + waveBytes*min(bombs, burned), Trace: work}
	if p.neighbors {
		m.Trace += neighborBytes * cross
	}
	return m
}
