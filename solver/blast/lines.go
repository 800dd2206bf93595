package blast

// The board is kept twice, by rows and by columns, so that any ray lies along a
// line of bits and takes 64 cells a step. Long rays that cross the same cells
// again and again would otherwise cost far more than the cells that they burn.

import (
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

// lines are the state of the board in one of the two orders.
type lines struct {
	stops  bitgrid.Plane // what a ray ends on or before
	unhit  bitgrid.Plane // the bombs that have neither been hit nor gone off
	burned bitgrid.Plane // in this tick, by rays along these lines
}

// columnWords returns the length of a plane that is stored column by column.
func columnWords(l bitgrid.Layout) int { return (l.Width+2)*(l.Height+1)/64 + 1 }

// columnPos is the position of c in such a plane.
func columnPos(l bitgrid.Layout, c grid.Cell) int { return c.Col*(l.Height+1) + c.Row }

func newLines(words int) lines {
	all := make(bitgrid.Plane, 3*words)
	return lines{stops: all[:words], unhit: all[words : 2*words], burned: all[2*words:]}
}

func (p *Puzzle) newBoard() (across, down lines) {
	across, down = newLines(len(p.bombs)), newLines(columnWords(p.layout))
	copy(across.unhit, p.bombs)
	for i := range across.stops {
		across.stops[i] = p.walls[i] | p.crates[i]
		if p.bombsStopRays {
			across.stops[i] |= p.bombs[i]
		}
	}
	for pos := range across.stops.All() {
		down.stops.Set(columnPos(p.layout, p.layout.Cell(pos)))
	}
	for pos := range p.bombs.All() {
		down.unhit.Set(columnPos(p.layout, p.layout.Cell(pos)))
	}
	return across, down
}

// rangeMask returns the bits of word i that lie from first to last.
func rangeMask(i, first, last int) uint64 {
	mask := ^uint64(0)
	if i == first>>6 {
		mask <<= first & 63
	}
	if i == last>>6 {
		mask &= ^uint64(0) >> (63 - last&63)
	}
	return mask
}

// distanceToStop returns how far the nearest stop is from pos in the direction of
// sign, or 0 if there is none within reach.
func (l *lines) distanceToStop(pos, sign, reach int) int {
	if sign > 0 {
		for i := (pos + 1) >> 6; reach > 0 && i <= (pos+reach)>>6; i++ {
			if w := l.stops[i] & rangeMask(i, pos+1, pos+reach); w != 0 {
				return i<<6 + bits.TrailingZeros64(w) - pos
			}
		}
		return 0
	}
	for i := (pos - 1) >> 6; reach > 0 && i >= (pos-reach)>>6; i-- {
		if w := l.stops[i] & rangeMask(i, pos-reach, pos-1); w != 0 {
			return pos - (i<<6 + bits.Len64(w) - 1)
		}
	}
	return 0
}

// burn marks the positions from first to last, and calls fresh for each that was
// not marked before.
func (l *lines) burn(first, last int, fresh func(pos int)) {
	for i := first >> 6; i <= last>>6; i++ {
		w := rangeMask(i, first, last) &^ l.burned[i]
		l.burned[i] |= w
		for ; w != 0; w &= w - 1 {
			fresh(i<<6 + bits.TrailingZeros64(w))
		}
	}
}
