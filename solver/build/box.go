package build

import (
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

// A Position is a block's place, in the game's coordinates.
type Position struct{ X, Y, Z int }

// A Box is the blocks between two corners, both included.
type Box struct{ Min, Max Position }

// sides returns the box's length along x, y and z.
func (b Box) sides() (x, y, z int64) {
	return int64(b.Max.X) - int64(b.Min.X) + 1, int64(b.Max.Y) - int64(b.Min.Y) + 1, int64(b.Max.Z) - int64(b.Min.Z) + 1
}

// volume returns the number of blocks. The box must be within the limits.
func (b Box) volume() int {
	x, y, z := b.sides()
	return int(x * y * z)
}

func (b Box) check(field string) error {
	for _, axis := range []struct {
		name     string
		min, max int
	}{{"x", b.Min.X, b.Max.X}, {"y", b.Min.Y, b.Max.Y}, {"z", b.Min.Z, b.Max.Z}} {
		if axis.min > axis.max {
			return check.Invalid(field, "min.%s is %d, which is above max.%[1]s of %[3]d", axis.name, axis.min, axis.max)
		}
	}
	return nil
}

func (b Box) checkSize(limits grid.Limits) error {
	x, y, z := b.sides()
	switch {
	case max(x, y, z) > int64(limits.Side) || min(x, y, z) < 1: // a side of more than 63 bits wraps around
		return &grid.LimitError{Field: "box", Limit: grid.LimitSide, Max: limits.Side}
	case x*y*z > int64(limits.Cells):
		return &grid.LimitError{Field: "box", Limit: grid.LimitCells, Max: limits.Cells}
	}
	return nil
}

// clip returns the part of b that is in other, which may have no blocks.
func (b Box) clip(other Box) Box {
	return Box{
		Position{max(b.Min.X, other.Min.X), max(b.Min.Y, other.Min.Y), max(b.Min.Z, other.Min.Z)},
		Position{min(b.Max.X, other.Max.X), min(b.Max.Y, other.Max.Y), min(b.Max.Z, other.Max.Z)},
	}
}

// A layout numbers the blocks of a box: x runs fastest, then z, then y.
type layout struct {
	box          Box
	width, layer int // the blocks of a row and of a layer
	size         int
}

func newLayout(box Box) layout {
	x, _, z := box.sides()
	return layout{box: box, width: int(x), layer: int(x * z), size: box.volume()}
}

func (l *layout) index(p Position) int {
	return (p.Y-l.box.Min.Y)*l.layer + (p.Z-l.box.Min.Z)*l.width + p.X - l.box.Min.X
}

// offsets returns how far a block is from the box's lowest corner.
func (l *layout) offsets(index int) (x, y, z int) {
	at, layer, width := uint32(index), uint32(l.layer), uint32(l.width) // 32-bit division is faster
	return int(at % layer % width), int(at / layer), int(at % layer / width)
}

func (l *layout) position(index int) Position {
	x, y, z := l.offsets(index)
	return Position{l.box.Min.X + x, l.box.Min.Y + y, l.box.Min.Z + z}
}

// steps returns what a step to each side adds to an index.
func (l *layout) steps() [6]int { return [6]int{-l.width, l.width, -1, 1, -l.layer, l.layer} }

// inside reports for each side whether a block's neighbor there is in the box.
func (l *layout) inside(index int) [6]bool {
	x, _, z := l.offsets(index)
	return [6]bool{z > 0, (z+1)*l.width < l.layer, x > 0, x+1 < l.width, index >= l.layer, index+l.layer < l.size}
}

// words returns the length of a plane, which has a bit for each block.
func (l *layout) words() int { return l.size/64 + 1 }

// rows calls do with the first and the last index of each row of a box inside the layout's.
func (l *layout) rows(b Box, do func(first, last int)) {
	// Counting up to a corner would overflow at the largest coordinate.
	x, y, z := b.sides()
	for dy := range int(max(y, 0)) {
		for dz := 0; dz < int(z) && x > 0; dz++ {
			first := l.index(b.Min) + dy*l.layer + dz*l.width
			do(first, first+int(x)-1)
		}
	}
}

func (l *layout) planeOf(b Box) bitgrid.Plane {
	plane := make(bitgrid.Plane, l.words())
	l.rows(b, plane.SetRange)
	return plane
}
