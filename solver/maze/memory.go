package maze

import (
	"math"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
	"github.com/gridtrace/gridtrace/solver/internal/rows"
)

const cellBytes = 16 // of a grid.Cell

// memory states what the puzzle takes with a usual queue and without its path.
// With details, Solve also covers MinTimer.
func (p *Puzzle) memory(r *rows.Reader, rules *Rules) grid.Memory {
	positions, cells := int64(p.size()), int64(p.height)*int64(p.width)
	buckets := (len(p.terrain) + 1) * int(p.directions()/4)
	search := 4*positions + queueBytes[state](p.usualQueue(), buckets)
	if p.hasCosts {
		search += 8 * positions
	}
	dijkstra := positions + queueBytes[arrival](p.usualQueue(), buckets)
	explorer := dijkstra
	if !p.untimed || p.details {
		explorer += search + 4*positions // with its origins
		if p.hasCosts || p.details || p.path {
			explorer += fifo.Bytes[int32](int(cells)) // to find the legs again
		}
	}

	// The engines run one after another, but what they pool stays.
	m := grid.Memory{Puzzle: r.Bytes() + positions, Trace: search}
	pooled, levels := p.levelBytes()
	mayBePlain := p.hasUnitSteps() && !p.untimed && p.timeLeft == p.timer
	switch {
	case mayBePlain && rules.Start == nil && !p.distances && !p.path:
		m.Solve = pooled + levels
	case p.hasUnitSteps():
		m.Solve = pooled + max(levels, explorer)
	case p.untimed && p.diagonals == NoCorners:
		const jumpPointBytes = 192 // in a list, a map and a heap that all grow
		m.Solve = 2*wordPool.Bytes(p.bitFloorWords()) + max(explorer, jumpPointBytes*int64(p.mostJumpPoints()))
	default:
		m.Solve = explorer
	}
	if p.details && p.hasUnitSteps() {
		m.Solve += p.shortMinTimerBytes()
	}
	if !mayBePlain || p.path {
		m.Solve += 3 * cells // the moves, in a list that grows
	}
	if p.path {
		m.Solve += 4 * cells // to find the closest cell
	}
	if p.distances {
		m.Solve += 4 * cells
	}
	if p.reach {
		m.Solve += r.DrawnBytes()
	}
	return m
}

// levelBytes returns what the engines for unit steps take from pools, and beside.
func (p *Puzzle) levelBytes() (pooled, own int64) {
	const levelBytes, spanBytes = 9, 32 // two levels with what they outgrew; two lists of spans likewise
	positions, cells := p.size(), int64(p.height)*int64(p.width)
	marks := func(timer int) int64 {
		switch {
		case timer > math.MaxUint16:
			return longPool.Bytes(positions)
		case timer >= exit:
			return shortPool.Bytes(positions)
		}
		return bytePool.Bytes(positions)
	}
	pooled = marks(p.longestLeg())
	if p.longestLeg() >= exit {
		pooled += bytePool.Bytes(positions) // to see if the start is walled in
	}
	if p.details || p.path {
		pooled += longPool.Bytes(positions) + bytePool.Bytes(positions)
	}
	if p.reach {
		pooled += 2 * marks(p.timer)
	}
	return pooled, levelBytes*cells + spanBytes*min(int64(p.timer), cells/8)
}
