package oracle

import (
	"strings"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// Pack packs compact rows one bit at a time, and pads each with ones. A symbol
// that is not listed gets the highest value.
func Pack(rows []string, symbols string, bits int) *grid.Packed {
	p := &grid.Packed{Height: len(rows), Width: len(rows[0]), Symbols: symbols, Bits: bits}
	for _, row := range rows {
		var stream []byte
		for _, symbol := range row {
			for bit := bits - 1; bit >= 0; bit-- {
				stream = append(stream, byte(strings.IndexRune(symbols, symbol)>>bit&1))
			}
		}
		for len(stream)%8 != 0 {
			stream = append(stream, 1)
		}
		for at, bit := range stream {
			if at%8 == 0 {
				p.Cells = append(p.Cells, 0)
			}
			p.Cells[len(p.Cells)-1] |= bit << (7 - at%8)
		}
	}
	return p
}
