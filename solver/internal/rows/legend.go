package rows

import (
	"encoding/binary"
	"fmt"
	"sync"
	"unicode"
	"unicode/utf8"
)

// known marks the entries of a kind table that stand for a symbol.
const known = 0x80

// A Legend gives each symbol of a puzzle a kind below 128. Kind 0 must exist,
// and only kinds below 8 can be read as planes.
type Legend struct {
	kinds   [256]byte // known|kind, by ASCII symbol
	padding byte      // a symbol of kind 0
	explain func(symbol rune) string
	pairs   func() *pairTable
}

// NewLegend returns a legend in which symbols[k] lists the symbols of kind k,
// in upper case. explain words the refusal of any other symbol.
func NewLegend(symbols map[byte]string, explain func(symbol rune) string) *Legend {
	l := &Legend{padding: symbols[0][0], explain: explain}
	for kind, list := range symbols {
		for _, s := range list {
			l.kinds[s] = known | kind
			l.kinds[unicode.ToLower(s)] = known | kind
		}
	}
	l.pairs = sync.OnceValue(l.newPairTable)
	return l
}

// Unknown returns the explanation of a legend that lists its symbols in hint.
func Unknown(hint string) func(symbol rune) string {
	return func(symbol rune) string {
		return fmt.Sprintf("unknown symbol %q; use %s", string(symbol), hint)
	}
}

// Knows reports whether symbol, in any of its forms, is in the legend.
func (l *Legend) Knows(symbol rune) bool {
	symbol = Fold(symbol)
	return symbol < utf8.RuneSelf && l.kinds[symbol] != 0
}

// translate writes the kind of each symbol, and reports whether all are known.
func (l *Legend) translate(kinds []byte, step int, symbols []byte) bool {
	all, table, at := byte(known), &l.kinds, 0
	for _, s := range symbols {
		kind := table[s]
		all &= kind
		kinds[at] = kind &^ known
		at += step
	}
	return all != 0
}

// A pairTable validates and packs two symbols with one lookup. An entry has
// four lanes of 16 bits: one for each bit of the kinds, and one that is set for
// known symbols. Shifting and adding eight entries fills the lanes.
type pairTable [1 << 16]uint64

func (l *Legend) newPairTable() *pairTable {
	lanes := map[int]uint64{}
	for s, kind := range l.kinds {
		if k := uint64(kind); k != 0 {
			lanes[s] = k&1 | k>>1&1<<16 | k>>2&1<<32 | 1<<48
		}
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

// pack writes each bit of the symbols' kinds to a row of its own, and reports
// whether all symbols are known. It needs 64 symbols for each word.
func (t *pairTable) pack(out *[kindBits][]uint64, symbols []byte) bool {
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
