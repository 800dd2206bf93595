package cover

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// maxLattices is the most shifts tried in one room.
const maxLattices = 64

// starts returns the smallest of some covers of r, in order: a greedy one, and
// lattices with their gaps filled greedily.
func (f *floor) starts(ctx context.Context, r room, bound int, effort int64) [][]int {
	end, perCell := f.work+effort, effort/int64(r.dark)
	covers := [][]int{f.complete(ctx, r, nil, perCell/2)}
	box := f.boundingBox(r)
	// A lattice is of no use in a room that is mostly not there.
	if roomy := 2*r.open.count(f.Open) > box.height*box.width; roomy {
		for i := 0; i < f.lattices() && len(covers[0]) > bound && ctx.Err() == nil && (i == 0 || f.work < end); i++ {
			covers = append(covers, f.complete(ctx, r, f.lattice(r, box, i), perCell/16))
			slices.SortStableFunc(covers, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
			covers = covers[:min(len(covers), maxStarts)]
		}
	}
	return covers
}

// complete returns the sources that light something new, and more until r is
// lit. It takes the first unlit cell in reading order and lights it from the
// place that lights most besides, spending about perCell on each cell lit.
func (f *floor) complete(ctx context.Context, r room, sources []int, perCell int64) []int {
	r.needs.addTo(f.unlit)
	sources = slices.DeleteFunc(sources, func(pos int) bool {
		if ctx.Err() != nil {
			return true
		}
		ball := f.ball(pos)
		useless := ball.count(f.unlit) == 0
		ball.removeFrom(f.unlit)
		return useless
	})
	for pos := range f.stillUnlit(ctx, r) {
		f.choices = slices.AppendSeq(f.choices[:0], f.ball(pos).cells())
		began, best, most := f.work, pos, f.ball(pos).count(f.unlit)
		f.work += int64(len(f.choices))
		for left := f.choices; len(left) > 0 && most < r.dark && f.work-began < perCell*int64(most) && ctx.Err() == nil; left = left[1:] {
			pick := f.random.IntN(len(left))
			left[0], left[pick] = left[pick], left[0]
			if gain := f.ball(left[0]).count(f.unlit); gain > most {
				best, most = left[0], gain
			}
		}
		f.ball(best).removeFrom(f.unlit)
		sources = append(sources, best)
	}
	return sources
}

type box struct {
	corner        grid.Cell // top left
	height, width int
}

func (f *floor) boundingBox(r room) box {
	left, right := math.MaxInt, 0
	for _, p := range r.open {
		col := f.Cell(p.Word << 6).Col
		left, right = min(left, col+bits.TrailingZeros64(p.Bits)), max(right, col+bits.Len64(p.Bits))
	}
	top, bottom := f.Cell(r.open[0].Word<<6).Row, f.Cell(r.open[len(r.open)-1].Word<<6).Row
	return box{corner: grid.Cell{Row: top, Col: left}, height: bottom - top + 1, width: right - left}
}

// lattices returns the number of lattices worth trying.
func (f *floor) lattices() int {
	if f.Square {
		return int(min(f.fullBall(), maxLattices))
	}
	return int(min(2*f.fullBall(), maxLattices)) // diamonds tile in two mirror images
}

// lattice returns the centres of a perfect tiling of the plane by balls, with
// those just outside the box pulled onto its edge, where they light no less.
// Lattice 0 is centred on the box; the others are shifts of it.
func (f *floor) lattice(r room, b box, n int) []int {
	// The tiling repeats after u and after v, which is u turned by a right angle.
	radius := int64(f.Radius)
	uy, ux := int64(0), 2*radius+1
	if !f.Square {
		uy, ux = radius+int64(n%2), radius+1-int64(n%2)
		n /= 2
	}
	const spread = 7919 // a prime, so that shifts differ
	shift, size := int64(n)*spread%f.fullBall(), f.fullBall()
	height, width := int64(b.height), int64(b.width)
	y0, x0 := height/2, width/2+shift
	if f.Square {
		y0, x0 = y0+shift/ux, width/2+shift%ux
	}

	// Walk the lattice coordinates of everything within a radius of the box.
	iLow, iHigh, jLow, jHigh := int64(math.MaxInt64), int64(math.MinInt64), int64(math.MaxInt64), int64(math.MinInt64)
	for _, y := range []int64{-radius - y0, height + radius - y0} {
		for _, x := range []int64{-radius - x0, width + radius - x0} {
			i, j := (y*uy+x*ux)/size, (y*ux-x*uy)/size
			iLow, iHigh, jLow, jHigh = min(iLow, i-1), max(iHigh, i+1), min(jLow, j-1), max(jHigh, j+1)
		}
	}
	var inside, pulled []int
	r.open.addTo(f.unlit) // borrowed, to tell this room from others in the box
	for i := iLow; i <= iHigh; i++ {
		// Only these j give a row near the box, which matters if it is long and thin.
		low, high := max(jLow, (-radius-y0-i*uy)/ux-1), min(jHigh, (height+radius-y0-i*uy)/ux+1)
		if uy > 0 {
			low, high = max(low, (x0+i*ux-width-radius)/uy-1), min(high, (x0+i*ux+radius)/uy+1)
		}
		for j := low; j <= high; j++ {
			y, x := y0+i*uy+j*ux, x0+i*ux-j*uy
			row, col := min(max(y, 0), height-1), min(max(x, 0), width-1)
			pos := f.Pos(grid.Cell{Row: b.corner.Row + int(row), Col: b.corner.Col + int(col)})
			switch away := max(y-row, row-y, x-col, col-x); {
			case away > radius || !f.unlit.Has(pos):
			case away == 0:
				inside = append(inside, pos)
			default:
				pulled = append(pulled, pos)
			}
			f.work += 8
		}
	}
	r.open.removeFrom(f.unlit)
	return append(inside, pulled...)
}
