package vector

import (
	"encoding/binary"
	"sync"
)

// KindBits is the number of bits of a kind that a [Packer] writes.
const KindBits = 3

// A Packer turns symbols into the bits of their kinds.
type Packer struct {
	nibbles *nibbleTables // nil if there are too many symbols for them
	pairs   func() *pairTable
}

// NewPacker returns a packer that knows the kinds of some ASCII symbols.
func NewPacker(kinds map[byte]byte) *Packer {
	return &Packer{nibbles: newNibbleTables(kinds), pairs: sync.OnceValue(func() *pairTable { return newPairTable(kinds) })}
}

// Pack writes each bit of the symbols' kinds to a row of its own, and reports
// whether all symbols are known. It needs 64 symbols for each word of out[0].
func (p *Packer) Pack(out *[KindBits][]uint64, symbols []byte) bool {
	n := len(out[0])
	if Fast && p.nibbles != nil {
		return packFast(out[0], out[1][:n], out[2][:n], symbols[:64*n], p.nibbles)
	}
	return p.pairs().pack(out, symbols)
}

// nibbleTables give each of up to eight symbols a bit. A byte is that symbol if the
// entries of both its halves have the bit, and one instruction looks up 32 halves.
type nibbleTables struct {
	low, high [16]byte
	ofKindBit [KindBits]byte // the symbols whose kind has that bit
}

func newNibbleTables(kinds map[byte]byte) *nibbleTables {
	if len(kinds) > 8 {
		return nil
	}
	t, own := new(nibbleTables), byte(1)
	for symbol, kind := range kinds {
		t.low[symbol&15] |= own
		t.high[symbol>>4] |= own
		for bit := range t.ofKindBit {
			t.ofKindBit[bit] |= own * (kind >> bit & 1)
		}
		own <<= 1
	}
	return t
}

// A pairTable validates and packs two symbols with one lookup. An entry has
// four lanes of 16 bits: one for each bit of the kinds, and one that is set for
// known symbols. Shifting and adding eight entries fills the lanes.
type pairTable [1 << 16]uint64

func newPairTable(kinds map[byte]byte) *pairTable {
	lanes := map[int]uint64{}
	for s, kind := range kinds {
		k := uint64(kind)
		lanes[int(s)] = k&1 | k>>1&1<<16 | k>>2&1<<32 | 1<<48
	}
	t := new(pairTable)
	for first, a := range lanes {
		for second, b := range lanes {
			t[first|second<<8] = a | b<<1
		}
	}
	return t
}

// pack8 returns the lanes of eight symbols.
func (t *pairTable) pack8(s []byte) uint64 {
	le := binary.LittleEndian
	return ((t[le.Uint16(s[6:])]<<2+t[le.Uint16(s[4:])])<<2+t[le.Uint16(s[2:])])<<2 + t[le.Uint16(s)]
}

func (t *pairTable) pack(out *[KindBits][]uint64, symbols []byte) bool {
	const evenLanes, lowHalf = 0x0000ffff0000ffff, 0xffffffff
	all := ^uint64(0)
	bit0, bit1, bit2 := out[0], out[1][:len(out[0])], out[2][:len(out[0])]
	for i := range bit0 {
		s := (*[64]byte)(symbols[i*64:])
		a := t.pack8(s[0:8]) | t.pack8(s[8:16])<<8
		b := t.pack8(s[16:24]) | t.pack8(s[24:32])<<8
		c := t.pack8(s[32:40]) | t.pack8(s[40:48])<<8
		d := t.pack8(s[48:56]) | t.pack8(s[56:64])<<8
		all &= a & b & c & d
		low, high := a&evenLanes|b&evenLanes<<16, c&evenLanes|d&evenLanes<<16
		bit0[i] = low&lowHalf | high<<32
		bit2[i] = low>>32 | high&^lowHalf
		bit1[i] = uint64(uint32(a)>>16|uint32(b)&^0xffff) | uint64(uint32(c)>>16|uint32(d)&^0xffff)<<32
	}
	return all>>48 == 0xffff
}
