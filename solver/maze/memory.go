package maze

import (
	"math"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// memory states what the puzzle takes while its trace queues up to the given
// number of states. With details, Solve also covers MinTimer.
func (p *Puzzle) memory(queued int) grid.Memory {
	positions, cells := p.size(), int64(p.height)*int64(p.width)
	m := grid.Memory{
		Puzzle: p.readerBytes + int64(positions),
		Trace:  4*int64(positions) + fifo.Bytes[state](queued),
	}
	const levelBytes, spanBytes = 9, 32 // two levels with what they outgrew; two lists of spans likewise
	m.Solve = bytePool.Bytes(positions) + levelBytes*cells + spanBytes*min(int64(p.timer), cells/8)
	switch timer := p.longestLeg(); {
	case timer > math.MaxUint16:
		m.Solve += longPool.Bytes(positions)
	case timer >= exit:
		m.Solve += shortPool.Bytes(positions)
	}
	if p.details {
		m.Solve += longPool.Bytes(positions) + bytePool.Bytes(positions)
	}
	return m
}

// usualQueue is more states than the trace of an ordinary maze queues. No bound
// in the cells holds for all mazes, since a cell is queued again each time that
// it is reached with more time, so a trace that needs more asks for it.
func (p *Puzzle) usualQueue() int { return max(p.height*p.width/16, 8*(p.height+p.width)) }
