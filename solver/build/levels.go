package build

import (
	"encoding/binary"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

// levelPlanes hold a light level for each block, with a plane for each of its bits.
type levelPlanes [4]bitgrid.Plane

func newLevelPlanes(words int) *levelPlanes {
	l := new(levelPlanes)
	for i := range l {
		l[i] = make(bitgrid.Plane, words)
	}
	return l
}

// record gives a level to the blocks that have just been lit.
func (l *levelPlanes) record(before, after bitgrid.Plane, level int) {
	after = after[:len(before)]
	for bit, plane := range l {
		if level>>bit&1 == 0 {
			continue
		}
		plane = plane[:len(before)]
		for i, old := range before {
			plane[i] |= after[i] &^ old
		}
	}
}

// bytes returns a byte for each bit of a plane. It undoes what readBlocks does.
func (l *levelPlanes) bytes() []byte {
	const lowest = 0x0101010101010101
	levels := make([]byte, 64*len(l[0]))
	for word := range l[0] {
		a, b, c, d := l[0][word], l[1][word], l[2][word], l[3][word]
		if a|b|c|d == 0 {
			continue
		}
		var square [8]uint64 // word i has every eighth level, from the ith on
		for i := range square {
			square[i] = a&lowest | b&lowest<<1 | c&lowest<<2 | d&lowest<<3
			a, b, c, d = a>>1, b>>1, c>>1, d>>1
		}
		transposeBytes(&square)
		out := (*[64]byte)(levels[64*word:])
		for i, eight := range &square {
			binary.LittleEndian.PutUint64(out[8*i:], eight)
		}
	}
	return levels
}
