package puzzle

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Symbol is one thing that a cell can be.
type Symbol struct {
	Meaning   string // as --legend has it
	Spellings string // in upper case; the first is the usual one
}

// Fits reports whether rows are of one length, and in the puzzle's symbols or the
// extra ones.
func (k *Kind) Fits(rows []string, extra string) bool {
	symbols := strings.ToUpper(extra)
	for _, s := range k.Symbols {
		symbols += s.Spellings
	}
	return legend(symbols).fits(rows)
}

// A legend lists the symbols that a puzzle's rows may have, in upper case.
type legend string

// fits reports whether the lines that are not blank are rows of one length that
// use only the legend, each either compact or with one symbol a field. It serves
// for hints; only the service decides what is valid.
func (l legend) fits(lines []string) bool {
	length := 0
	for _, line := range lines {
		fields := strings.FieldsFunc(width.Fold.String(line), isSpacing)
		if len(fields) == 0 {
			continue
		}
		row := strings.ToUpper(strings.Join(fields, ""))
		if length == 0 {
			length = len(row)
		}
		allKnown := strings.Trim(row, string(l)) == ""
		if !allKnown || len(row) != length || len(fields) != 1 && len(fields) != length {
			return false
		}
	}
	return length > 0
}

// startsLike reports whether the first two lines fit the legend.
func (l legend) startsLike(lines []string) bool { return l.fits(lines[:min(len(lines), 2)]) }

func isSpacing(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '\ufeff' }
