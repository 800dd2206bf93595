// Package mapfile reads the files that people keep maps in, and returns their
// cells in a puzzle's symbols.
//
// Each format has a file of its own. Its decoder checks any stated size, and then
// hands the cells to a builder, which applies the legend and the limits.
//
// Errors are of type [*grid.InputError] or [*grid.LimitError].
package mapfile

import (
	"fmt"
	"strings"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// Options say how to read a file.
type Options struct {
	Legend    Legend
	Limits    grid.Limits
	Layer     string // of a Tiled map; "" for the only one
	Threshold *int   // the least brightness of floor in a picture; nil for the format's own
	// FindStart and FindExit put these in the two gaps of a picture's border.
	FindStart, FindExit bool
}

// A Map is a decoded file.
type Map struct {
	// Rows are compact. Blank ones stand for the lines above a text map, so that a
	// row's number in an error is that of its line.
	Rows          []string
	Height, Width int
	// Notes say what was made of the file, where that is not plain to see.
	Notes []string
	// Unnamed lists the digits among the cells that had the puzzle's own meaning.
	Unnamed string
}

// A Format is a kind of file.
type Format struct {
	Name string
	// Scenery is set if the format itself only tells walls from floor.
	Scenery bool

	detect func(head string) bool
	decode func(data string, b *builder) error
}

// Known names the formats in words.
const Known = "text maps, CSV and TSV, arrays (JSON, Python, C, .npy), MovingAI .map, Tiled .tmx and .tmj, PNG, GIF and PGM"

// headSize is how much of a file is looked at to tell its format.
const headSize = 16 << 10

// Detect returns the format that data starts like, or nil. It never returns
// [Text], which has no signature, nor [TMJ], which starts like any JSON object.
func Detect(data string) *Format {
	head := data[:min(len(data), headSize)]
	for _, format := range []*Format{PNG, GIF, PGM, npy, movingAI, TMX, array} {
		if format.detect(head) {
			return format
		}
	}
	return nil
}

// IsBinary reports whether data is in a format whose bytes are not text.
func IsBinary(data string) bool {
	return PNG.detect(data) || GIF.detect(data) || npy.detect(data) || PGM.detect(data) && data[1] == '5'
}

// Decode reads a file of this format.
func (f *Format) Decode(data string, opts Options) (*Map, error) {
	opts.Limits = opts.Limits.Effective()
	b := &builder{Options: opts, field: f.Name}
	if err := f.decode(data, b); err != nil {
		return nil, err
	}
	return b.finish()
}

// quote returns a user's text in quotes, and cut short if it is long.
func quote(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return fmt.Sprintf("%q...", short)
	}
	return fmt.Sprintf("%q", text)
}

// cutLine returns the first line of text, which LF, CRLF or CR may end.
func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, ""
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
