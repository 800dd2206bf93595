// Package rows is the one reader of grid rows.
//
// Each row is first tried as clean ASCII, compact or evenly separated, many
// symbols at a time. Only a row that fails is read character by character,
// which accepts the other forms and words the errors.
package rows

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/parallel"
)

// Field is the name that errors give the rows.
const Field = "rows"

// kindBits is the number of bits of a kind that [Reader.Planes] reads.
const kindBits = 3

// A Reader reads the rows of one grid.
type Reader struct {
	bitgrid.Layout
	rows   []string // without the blank rows above and below
	above  int      // the number of blank rows above
	indent string   // of the first row
}

// Open measures the grid and checks it against the limits.
func Open(rows []string, limits grid.Limits) (*Reader, error) {
	above := slices.IndexFunc(rows, func(row string) bool { return content(row) != "" })
	if above < 0 {
		return nil, check.Invalid(Field, "there are no rows")
	}
	rows = rows[above:]
	for content(rows[len(rows)-1]) == "" {
		rows = rows[:len(rows)-1]
	}
	indent, first := splitIndent(rows[0])
	height, width := len(rows), Count(first)
	if err := check.Size(Field, height, width, limits); err != nil {
		return nil, err
	}
	return &Reader{Layout: bitgrid.NewLayout(height, width), rows: rows, above: above, indent: indent}, nil
}

func content(row string) string { return TrimEnd(strings.TrimPrefix(row, ByteOrderMark)) }

func splitIndent(row string) (indent, rest string) {
	row = content(row)
	rest = TrimIndent(row)
	return row[:len(row)-len(rest)], rest
}

// FirstSymbol returns the top left symbol, by which a puzzle may pick its legend.
func (r *Reader) FirstSymbol() rune {
	_, first := splitIndent(r.rows[0])
	symbol, _ := utf8.DecodeRuneInString(first)
	return symbol
}

// ErrorAt returns an error at row y and column x of the grid, counted from 0.
// The error counts blank rows too, so that it points into the input as given.
// A negative x means the whole row.
func (r *Reader) ErrorAt(y, x int, format string, args ...any) error {
	return &grid.InputError{Field: Field, Row: r.above + y + 1, Col: x + 1, Cause: fmt.Sprintf(format, args...)}
}

// RefuseShort returns the grid's first error if a row is too short to be valid.
// Calling it first keeps a few bytes of ragged rows from allocating a large grid.
func (r *Reader) RefuseShort(legend *Legend) error {
	if !slices.ContainsFunc(r.rows, func(row string) bool { return len(row) < r.Width }) {
		return nil
	}
	discarded := make([]byte, r.Width)
	return r.Kinds(legend, 1, func(int) []byte { return discarded })
}

// Bytes returns the memory that one worker takes to read rows: a byte and a few
// bits for each cell of a row.
func (r *Reader) Bytes() int64 { return int64(r.Stride) * (64 + 8*kindBits) }

// Kinds writes the kinds of each row y, step apart, to the slice that row returns.
func (r *Reader) Kinds(legend *Legend, step int, row func(y int) []byte) error {
	return r.each(legend, 0, r.Height, func(y int, symbols []byte) bool {
		return legend.translate(row(y), step, symbols[:r.Width])
	})
}

// Planes returns, for each bit of a kind, the cells that have it, or nil if
// there are none. It shares a large grid between up to workers goroutines.
func (r *Reader) Planes(legend *Legend, workers int) ([kindBits]bitgrid.Plane, error) {
	const wordsPerPart = 7000 // about 0.1 ms, which pays for waking a core
	var planes [kindBits]bitgrid.Plane
	var made [kindBits]sync.Once
	table, errs := legend.pairs(), make([]error, max(r.Words()/wordsPerPart, 1))
	parallel.Each(len(errs), workers, func(part int) {
		var out [kindBits][]uint64
		for bit := range out {
			out[bit] = make([]uint64, r.Stride)
		}
		from, to := part*r.Height/len(errs), (part+1)*r.Height/len(errs)
		errs[part] = r.each(legend, from, to, func(y int, symbols []byte) bool {
			if !table.pack(&out, symbols) {
				return false
			}
			for bit, words := range out {
				if slices.ContainsFunc(words, func(w uint64) bool { return w != 0 }) {
					made[bit].Do(func() { planes[bit] = r.NewPlane() })
					copy(r.Row(planes[bit], y), words)
				}
			}
			return true
		})
	})
	return planes, cmp.Or(errs...)
}

// each gives store the rows from..to-1, compact and padded to whole words. store
// reports whether it knows all the symbols.
func (r *Reader) each(legend *Legend, from, to int, store func(y int, symbols []byte) bool) error {
	symbols := bytes.Repeat([]byte{legend.padding}, r.Stride*64)
	for y := from; y < to; y++ {
		if r.readClean(symbols, r.rows[y]) && store(y, symbols) {
			continue
		}
		if err := r.readAnyForm(symbols, y, legend); err != nil {
			return err
		}
		store(y, symbols)
	}
	return nil
}

// readClean reads a row if it has the length of a compact or an evenly
// separated one. It leaves the symbols unchecked.
func (r *Reader) readClean(symbols []byte, row string) bool {
	row, indented := strings.CutPrefix(TrimEnd(row), r.indent)
	switch {
	case !indented:
		return false
	case len(row) == r.Width:
		copy(symbols, row)
		return true
	case len(row) == 2*r.Width-1 && isSeparator(rune(row[1])) && row[1] < utf8.RuneSelf:
		return squeeze(symbols, row)
	}
	return false
}

// squeeze copies the even bytes of row, and reports whether the odd bytes are
// all the same.
func squeeze(out []byte, row string) bool {
	const even = 0x00ff00ff00ff00ff
	separator, differs := row[1], uint64(0)
	separators := uint64(separator) * 0x0100010001000100
	at := 0
	for ; at+16 <= len(row); at += 16 {
		s := row[at : at+16]
		a, b := load64(s[:8])^separators, load64(s[8:])^separators
		differs |= a | b
		a, b = (a|a>>8)&0x0000ffff0000ffff, (b|b>>8)&0x0000ffff0000ffff
		binary.LittleEndian.PutUint64(out[at/2:], uint64(uint32(a|a>>16))|(b|b>>16)<<32)
	}
	differs &^= even
	for ; at < len(row)-1; at += 2 {
		out[at/2] = row[at]
		differs |= uint64(row[at+1] ^ separator)
	}
	out[at/2] = row[at]
	return differs == 0
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// readAnyForm reads row y in any accepted form, or says what is wrong with it.
func (r *Reader) readAnyForm(symbols []byte, y int, legend *Legend) error {
	indent, rest := splitIndent(r.rows[y])
	if rest == "" {
		return r.ErrorAt(y, -1, "is blank; only rows above and below the grid may be")
	}
	if have, want := utf8.RuneCountInString(indent), utf8.RuneCountInString(r.indent); have != want {
		return r.ErrorAt(y, -1, "is indented by %d, but the first row by %d; space is never floor", have, want)
	}
	x := 0
	for rest != "" {
		var field string
		field, rest = Cut(rest)
		if field == "" {
			return r.ErrorAt(y, x, "empty field; every cell needs a symbol")
		}
		start := x
		for _, symbol := range field {
			if !legend.Knows(symbol) {
				return r.ErrorAt(y, x, "%s", legend.explain(symbol))
			}
			if x < r.Width {
				symbols[x] = byte(Fold(symbol))
			}
			x++
		}
		if compact := start == 0 && rest == ""; x-start > 1 && !compact {
			return r.ErrorAt(y, start, "%d symbols in one field; separate all symbols of a row or none, as space is never floor", x-start)
		}
	}
	if x != r.Width {
		return r.ErrorAt(y, -1, "has length %d, but the first row has length %d", x, r.Width)
	}
	return nil
}

// Unknown returns the explanation of a legend that lists its symbols in hint.
func Unknown(hint string) func(symbol rune) string {
	return func(symbol rune) string {
		return fmt.Sprintf("unknown symbol %q; use %s", string(symbol), hint)
	}
}
