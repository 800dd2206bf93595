package build

// All that light and spawning need to know is kept as planes with a bit for each
// block, in the order of the blocks and with no padding, so that a thin build takes
// no more memory than a cube. A step to any side is then a shift of a whole plane.

import (
	"math/bits"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

type planes struct {
	ground, passable bitgrid.Plane
	emission         levelPlanes
	emits            uint16 // a bit for each level that some block has
	// from has the blocks that light can enter from their neighbor on each side.
	from [blocks.Sides]bitgrid.Plane
}

// lanes returns a block's bits, each at the bottom of a byte of its own. Those of
// eight blocks, shifted by 0 to 7 and added, give a byte of each of eight planes.
func lanes(b blocks.Block) (lanes uint64) {
	e := b.Emission
	for i, set := range []bool{e&1 != 0, e&2 != 0, e&4 != 0, e&8 != 0, b.Is(blocks.Ground), b.Is(blocks.Passable), !b.Is(blocks.Opaque), b.Cover != 0} {
		if set {
			lanes |= 1 << (8 * i)
		}
	}
	return lanes
}

func (p *Puzzle) readBlocks() error {
	table := make([]uint64, len(p.palette))
	var unmet uint16 // the palette's levels that no block has had yet
	for i, b := range p.palette {
		table[i] = lanes(b)
		unmet |= 1 << b.Emission &^ 1
	}
	var out [8]bitgrid.Plane
	for i := range out {
		out[i] = make(bitgrid.Plane, p.words())
	}
	p.emission, p.ground, p.passable = levelPlanes(out[:4]), out[4], out[5]
	for word := range (p.size + 63) / 64 {
		indexes := p.indexes[word*64 : min(word*64+64, p.size)]
		var square [8]uint64
		if !pack(&square, indexes, table) {
			at := word*64 + slices.IndexFunc(indexes, func(i uint32) bool { return uint64(i) >= uint64(len(table)) })
			return check.Invalid(check.Item("blocks", at), "is %d, but the palette has %d entries", p.indexes[at], len(table))
		}
		transposeBytes(&square)
		for i, plane := range &out {
			plane[word] = square[i]
		}
		for rest := unmet; rest != 0 && square[0]|square[1]|square[2]|square[3] != 0; rest &= rest - 1 {
			if level := bits.TrailingZeros16(rest); p.sources(word, level) != 0 {
				p.emits, unmet = p.emits|1<<level, unmet&^(1<<level)
			}
		}
	}
	p.setWays(out[6], out[7])
	return nil
}

// pack adds up the lanes of up to 64 blocks, eight to a word. It reports whether all
// are in the table.
func pack(square *[8]uint64, indexes []uint32, table []uint64) bool {
	if len(indexes) < 64 {
		for i, index := range indexes {
			if uint64(index) >= uint64(len(table)) {
				return false
			}
			square[i/8] |= table[index] << (i % 8)
		}
		return true
	}
	for i := range square {
		g := (*[8]uint32)(indexes[8*i:])
		a, b, c, d, e, f, h, j := uint(g[0]), uint(g[1]), uint(g[2]), uint(g[3]), uint(g[4]), uint(g[5]), uint(g[6]), uint(g[7])
		if n := uint(len(table)); a >= n || b >= n || c >= n || d >= n || e >= n || f >= n || h >= n || j >= n {
			return false
		}
		square[i] = table[a] + table[b]<<1 + table[c]<<2 + table[d]<<3 + (table[e]+table[f]<<1+table[h]<<2+table[j]<<3)<<4
	}
	return true
}

// transposeBytes mirrors a square of 8 x 8 bytes by swapping ever larger parts of it.
func transposeBytes(s *[8]uint64) {
	const bytes, pairs, halves = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	a, b := swapParts(s[0], s[1], 8, bytes)
	c, d := swapParts(s[2], s[3], 8, bytes)
	e, f := swapParts(s[4], s[5], 8, bytes)
	g, h := swapParts(s[6], s[7], 8, bytes)
	a, c = swapParts(a, c, 16, pairs)
	b, d = swapParts(b, d, 16, pairs)
	e, g = swapParts(e, g, 16, pairs)
	f, h = swapParts(f, h, 16, pairs)
	s[0], s[4] = swapParts(a, e, 32, halves)
	s[1], s[5] = swapParts(b, f, 32, halves)
	s[2], s[6] = swapParts(c, g, 32, halves)
	s[3], s[7] = swapParts(d, h, 32, halves)
}

// swapParts exchanges the bits of b that mask has with those of a that are shift higher.
func swapParts(a, b uint64, shift uint, mask uint64) (_, _ uint64) {
	differing := (a>>shift ^ b) & mask
	return a ^ differing<<shift, b ^ differing
}

// setWays takes the blocks that are not opaque, and those that cover some face.
func (p *Puzzle) setWays(transparent, shaped bitgrid.Plane) {
	for side := range p.from {
		p.from[side] = slices.Clone(transparent)
	}
	// A shift would carry light around the ends of rows and layers.
	for first := 0; first < p.size; first += p.width {
		p.from[blocks.West].Clear(first)
		p.from[blocks.East].Clear(first + p.width - 1)
	}
	for first := 0; first < p.size; first += p.layer {
		for x := range p.width {
			p.from[blocks.North].Clear(first + x)
			p.from[blocks.South].Clear(first + p.layer - p.width + x)
		}
	}
	steps := p.steps()
	for index := range shaped.All() {
		block, inside := p.block(index), p.inside(index)
		for side := range blocks.Sides {
			if other := index + steps[side]; inside[side] && blocks.Covered(block, side, p.block(other)) {
				p.from[side].Clear(index)
				p.from[side^1].Clear(other)
			}
		}
	}
}

// canPass reports whether light can go from a block to its neighbor on a side,
// which must be in the box.
func (p *Puzzle) canPass(neighbor int, side blocks.Side) bool { return p.from[side^1].Has(neighbor) }

// sources returns the blocks of one word that emit a level.
func (p *Puzzle) sources(word, level int) uint64 {
	matching := ^uint64(0)
	for i, plane := range &p.emission {
		matching &= plane[word] ^ (uint64(level>>i&1) - 1)
	}
	return matching
}

// wordAt returns the 64 bits of a plane from any index on, with zeros outside it.
func wordAt(plane bitgrid.Plane, index int) (w uint64) {
	word, shift := index>>6, uint(index&63)
	if uint(word) < uint(len(plane)) {
		w = plane[word] >> shift
	}
	if uint(word+1) < uint(len(plane)) {
		w |= plane[word+1] << 1 << (63 - shift)
	}
	return w
}

// spots returns those of the area.
func (p *Puzzle) spots() bitgrid.Plane {
	spots, top := p.planeOf(p.area), make(bitgrid.Plane, p.words())
	top.SetRange(p.size-p.layer, p.size-1) // there is air above the box
	for i, passable := range p.passable {
		spots[i] &= passable & wordAt(p.ground, 64*i-p.layer) & (wordAt(p.passable, 64*i+p.layer) | top[i])
	}
	return spots
}
