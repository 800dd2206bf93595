package minecraft

import (
	"fmt"
	"iter"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// A point is a block's place, or the distance between two.
type point struct{ x, y, z int }

func pointOf(p *pb.Position) point { return point{int(p.GetX()), int(p.GetY()), int(p.GetZ())} }

// pointIn reads the three numbers of a tag.
func pointIn(name string, xyz []int32) (point, error) {
	if len(xyz) != 3 {
		return point{}, fmt.Errorf("%s has %d numbers, not 3", name, len(xyz))
	}
	return point{int(xyz[0]), int(xyz[1]), int(xyz[2])}, nil
}

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }

func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y, p.z - q.z} }

func (p point) atMost(q point) point { return point{min(p.x, q.x), min(p.y, q.y), min(p.z, q.z)} }

func (p point) atLeast(q point) point { return point{max(p.x, q.x), max(p.y, q.y), max(p.z, q.z)} }

func (p point) numbers() []int32 { return []int32{int32(p.x), int32(p.y), int32(p.z)} }

func (p point) message() *pb.Position {
	return &pb.Position{X: new(int32(p.x)), Y: new(int32(p.y)), Z: new(int32(p.z))}
}

func (p point) String() string { return fmt.Sprintf("%d,%d,%d", p.x, p.y, p.z) }

// A box is the blocks between two corners, both included.
type box struct{ min, max point }

func boxOf(b *pb.Box) box { return box{pointOf(b.GetMin()), pointOf(b.GetMax())} }

func boxAt(corner, size point) box { return box{corner, corner.plus(size).minus(point{1, 1, 1})} }

func (b box) message() *pb.Box { return &pb.Box{Min: b.min.message(), Max: b.max.message()} }

func (b box) size() point { return b.max.minus(b.min).plus(point{1, 1, 1}) }

func (b box) isEmpty() bool { return b.min.atMost(b.max) != b.min }

func (b box) count() int {
	size := b.size()
	return size.x * size.y * size.z
}

func (b box) has(p point) bool { return b.nearest(p) == p }

// nearest returns the block of the box that is closest to p.
func (b box) nearest(p point) point { return p.atLeast(b.min).atMost(b.max) }

// join returns the smallest box that holds both.
func (b box) join(other box) box { return box{b.min.atMost(other.min), b.max.atLeast(other.max)} }

// clip returns the part of b that is in other, which may be empty.
func (b box) clip(other box) box { return box{b.min.atLeast(other.min), b.max.atMost(other.max)} }

func (b box) grow(by point) box { return box{b.min.minus(by), b.max.plus(by)} }

// index numbers the blocks as a request and every format here do: x runs fastest,
// then z, then y.
func (b box) index(p point) int {
	width, length := b.max.x-b.min.x+1, b.max.z-b.min.z+1
	return ((p.y-b.min.y)*length+p.z-b.min.z)*width + p.x - b.min.x
}

// points yields the blocks in the order of their indexes.
func (b box) points() iter.Seq[point] {
	return func(yield func(point) bool) {
		for y := b.min.y; y <= b.max.y; y++ {
			for z := b.min.z; z <= b.max.z; z++ {
				for x := b.min.x; x <= b.max.x; x++ {
					if !yield(point{x, y, z}) {
						return
					}
				}
			}
		}
	}
}
