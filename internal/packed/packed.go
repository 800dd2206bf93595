// Package packed converts between rows of text and packed grids. It knows no
// puzzle, so it leaves the meaning of the symbols to the service.
package packed

import (
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// Pack returns rows as a packed grid of at most 4 bits a cell. It returns nil
// unless the rows are compact, of one length, and have 16 symbols or fewer.
func Pack(rows []string) *pb.PackedGrid {
	symbols, ok := symbolsOf(rows)
	if !ok {
		return nil
	}
	bits := 1
	for 1<<bits < len(symbols) {
		bits *= 2
	}
	var values [256]byte
	for value := range len(symbols) {
		values[symbols[value]] = byte(value)
	}
	width := len(rows[0])
	cells := make([]byte, 0, len(rows)*rowBytes(width, bits))
	for _, row := range rows {
		cells = appendRow(cells, row, &values, bits)
	}
	return &pb.PackedGrid{Height: int32(len(rows)), Width: int32(width), Symbols: symbols, Bits: int32(bits), Cells: cells}
}

// symbolsOf lists the symbols in the order of their first cells, and reports
// whether the rows can be packed.
func symbolsOf(rows []string) (symbols string, ok bool) {
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			return "", false
		}
		// Counting each known symbol is far quicker than looking at each cell.
		known := 0
		for i := range len(symbols) {
			known += strings.Count(row, symbols[i:i+1])
		}
		for x := 0; known < len(row); x++ {
			if symbol := row[x : x+1]; !strings.Contains(symbols, symbol) {
				symbols += symbol
				known += strings.Count(row, symbol)
			}
		}
		if len(symbols) > 16 {
			return "", false
		}
	}
	return symbols, arePlain(symbols)
}

// arePlain reports whether there are symbols, and each is one cell in a row of text.
func arePlain(symbols string) bool {
	return symbols != "" && !strings.ContainsFunc(symbols, func(r rune) bool { return r <= ' ' || r > '~' || r == ',' || r == ';' })
}

func rowBytes(width, bits int) int { return int((int64(width)*int64(bits) + 7) / 8) }

func appendRow(cells []byte, row string, values *[256]byte, bits int) []byte {
	switch bits {
	case 1:
		for ; len(row) >= 8; row = row[8:] {
			high := values[row[0]]<<3 | values[row[1]]<<2 | values[row[2]]<<1 | values[row[3]]
			low := values[row[4]]<<3 | values[row[5]]<<2 | values[row[6]]<<1 | values[row[7]]
			cells = append(cells, high<<4|low)
		}
	case 2:
		for ; len(row) >= 4; row = row[4:] {
			cells = append(cells, values[row[0]]<<6|values[row[1]]<<4|values[row[2]]<<2|values[row[3]])
		}
	default:
		for ; len(row) >= 2; row = row[2:] {
			cells = append(cells, values[row[0]]<<4|values[row[1]])
		}
	}
	if row == "" {
		return cells
	}
	var last byte
	for x := range len(row) {
		last |= values[row[x]] << (8 - bits*(x+1))
	}
	return append(cells, last)
}

// Unpack returns the compact rows of a grid, or nil if it is missing or malformed.
func Unpack(g *pb.PackedGrid) []string {
	height, width, bits, symbols := int(g.GetHeight()), int(g.GetWidth()), int(g.GetBits()), g.GetSymbols()
	if bits == 0 {
		bits = 8
	}
	if height < 1 || width < 1 || bits < 1 || 8%bits != 0 || !arePlain(symbols) {
		return nil
	}
	stride := rowBytes(width, bits)
	if int64(height)*int64(stride) != int64(len(g.GetCells())) {
		return nil
	}
	rows, line := make([]string, height), make([]byte, width)
	for y := range rows {
		cells := g.GetCells()[y*stride:]
		for x := range line {
			at := x * bits
			value := int(cells[at/8] << (at % 8) >> (8 - bits))
			if value >= len(symbols) {
				return nil
			}
			line[x] = symbols[value]
		}
		rows[y] = string(line)
	}
	return rows
}
