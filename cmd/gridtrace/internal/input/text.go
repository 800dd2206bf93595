// Package input turns what a person gives the command line into requests.
package input

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/gridtrace/gridtrace/internal/fault"
)

// Read returns all of r as valid UTF-8 without a byte order mark. It converts
// UTF-16 that has one, and refuses more than limit bytes.
func Read(r io.Reader, limit int) (string, error) {
	text, err := readAll(r, limit)
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
	}
	if strings.Contains(text[:min(len(text), 4)], "\x00") {
		return "", invalid("input", "looks like UTF-16 without a byte order mark; save it as UTF-8")
	}
	// A title in a legacy encoding is skipped like any other; in a row, the
	// replacement is refused as an unknown symbol.
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, string(utf8.RuneError))
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}

func readAll(r io.Reader, limit int) (string, error) {
	const worthMapping = 1 << 20
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() >= worthMapping && info.Size() <= int64(limit) {
			if text, ok := mapFile(file, int(info.Size())); ok {
				return text, nil
			}
		}
	}
	var all strings.Builder
	if _, err := io.Copy(&all, io.LimitReader(r, int64(limit)+1)); err != nil {
		return "", err
	}
	if all.Len() > limit {
		return "", fault.TooManyBytes(limit)
	}
	return all.String(), nil
}

// IsJSON reports whether text is meant as a JSON request.
func IsJSON(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "{") }

// mapRows splits a bare map into rows. A code fence around it becomes blank
// rows, so that a row's number is still that of its line.
func mapRows(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if body := strings.TrimSpace(text); strings.HasPrefix(body, "```") && strings.HasSuffix(body, "\n```") {
		opening, _, _ := strings.Cut(body, "\n")
		text = strings.Replace(text[:strings.LastIndex(text, "```")], opening, "", 1)
	}
	return strings.Split(text, "\n")
}
