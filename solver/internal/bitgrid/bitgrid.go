// Package bitgrid stores one bit a cell, so that a word operation acts on 64
// cells at once.
//
// A grid is one flat string of bits. Every row ends in at least one spare bit,
// and a spare row lies above and below, so each cell's eight neighbors exist
// and code that steps to them needs no edge cases.
package bitgrid

import (
	"iter"
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/vector"
)

// A Layout maps the cells of a grid to bit positions, which rise in reading order.
type Layout struct {
	Height, Width int
	Stride        int // words a row
}

// NewLayout returns the layout of a height x width grid.
func NewLayout(height, width int) Layout {
	return Layout{Height: height, Width: width, Stride: width/64 + 1}
}

// Words returns the length of a plane.
func (l Layout) Words() int { return (l.Height+2)*l.Stride + 2 }

// PlaneBytes returns the memory of a plane.
func (l Layout) PlaneBytes() int64 { return 8 * int64(l.Words()) }

// NewPlane returns a plane with no bit set.
func (l Layout) NewPlane() Plane { return make(Plane, l.Words()) }

// ClearMargins clears the spare words above and below the rows of p.
func (l Layout) ClearMargins(p Plane) {
	clear(p[:l.Start(0)])
	clear(p[l.Start(l.Height):l.Words()])
}

// Start returns the index of the first word of row y, counted from 0.
func (l Layout) Start(y int) int { return (y+1)*l.Stride + 1 }

// Row returns the words of row y, counted from 0.
func (l Layout) Row(p Plane, y int) []uint64 { return p[l.Start(y):l.Start(y+1)] }

// Down returns what a step down adds to a position.
func (l Layout) Down() int { return l.Stride * 64 }

// Contains reports whether c is on the grid.
func (l Layout) Contains(c grid.Cell) bool {
	return 1 <= c.Row && c.Row <= l.Height && 1 <= c.Col && c.Col <= l.Width
}

// Pos returns the position of c.
func (l Layout) Pos(c grid.Cell) int { return l.Start(c.Row-1)*64 + c.Col - 1 }

// Cell is the inverse of [Layout.Pos].
func (l Layout) Cell(pos int) grid.Cell {
	at, down := uint32(pos-64), uint32(l.Down()) // 32-bit division is faster
	return grid.Cell{Row: int(at / down), Col: int(at%down) + 1}
}

// Cells returns the cells of p, which may be nil, in reading order.
func (l Layout) Cells(p Plane) []grid.Cell {
	var cells []grid.Cell
	for pos := range p.All() {
		cells = append(cells, l.Cell(pos))
	}
	return cells
}

// Complement returns the cells of the grid that are not in p, which may be nil.
func (l Layout) Complement(p Plane) Plane {
	out := l.NewPlane()
	for y := range l.Height {
		row := l.Row(out, y)
		for i := range row {
			row[i] = ^uint64(0)
		}
		row[len(row)-1] = 1<<(l.Width%64) - 1
	}
	for i, w := range p {
		out[i] &^= w
	}
	return out
}

// An Ink draws the cells of a plane, which may be nil, with one symbol.
type Ink struct {
	Plane  Plane
	Symbol byte
}

// DrawnBytes returns the memory of what [Layout.Draw] returns. The allocator
// rounds each row up, by a quarter at most.
func (l Layout) DrawnBytes() int64 { return int64(l.Height+1) * int64(l.Width+l.Width/4+32) }

// Draw returns the grid as text. Later inks cover earlier ones.
func (l Layout) Draw(background byte, inks ...Ink) []string {
	rows, line := make([]string, l.Height), make([]byte, l.Width)
	for y := range rows {
		for x := range line {
			line[x] = background
		}
		for _, ink := range inks {
			if ink.Plane == nil {
				continue
			}
			for x := range Plane(l.Row(ink.Plane, y)).All() {
				line[x] = ink.Symbol
			}
		}
		rows[y] = string(line)
	}
	return rows
}

// A Plane is a set of positions.
type Plane []uint64

// Has reports whether pos is in the set.
func (p Plane) Has(pos int) bool { return p[pos>>6]>>(pos&63)&1 != 0 }

// Set adds pos.
func (p Plane) Set(pos int) { p[pos>>6] |= 1 << (pos & 63) }

// SetRange adds the positions from first to last.
func (p Plane) SetRange(first, last int) {
	mask := ^uint64(0) << (first & 63)
	for i := first >> 6; i < last>>6; i++ {
		p[i], mask = p[i]|mask, ^uint64(0)
	}
	p[last>>6] |= mask & (^uint64(0) >> (63 - last&63))
}

// Clear removes pos.
func (p Plane) Clear(pos int) { p[pos>>6] &^= 1 << (pos & 63) }

// Count returns the size of the set.
func (p Plane) Count() int { return vector.Count(p) }

// All yields the positions in rising order.
func (p Plane) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, w := range p {
			for ; w != 0; w &= w - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}

// Backward yields the positions in falling order.
func (p Plane) Backward() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := len(p) - 1; i >= 0; i-- {
			for w := p[i]; w != 0; {
				top := bits.Len64(w) - 1
				if !yield(i<<6 + top) {
					return
				}
				w &^= 1 << top
			}
		}
	}
}

// A Ranking numbers the positions of a plane from 1, in constant time each.
type Ranking struct {
	Plane  Plane
	Before []int32 // the number of positions in the words before each word
	Total  int
}

// Rank numbers the positions of p. It keeps p and fills before, which must be
// as long.
func Rank(p Plane, before []int32) Ranking {
	total := 0
	before = before[:len(p)]
	for i, w := range p {
		before[i] = int32(total)
		total += bits.OnesCount64(w)
	}
	return Ranking{Plane: p, Before: before, Total: total}
}

// Of returns the number of positions up to and including pos.
func (r Ranking) Of(pos int) int {
	return int(r.Before[pos>>6]) + bits.OnesCount64(r.Plane[pos>>6]<<(63-pos&63))
}
