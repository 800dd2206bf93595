package cli

import (
	"cmp"
	"io"
	"os"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func terminalSize(w io.Writer) func() (columns, lines int) {
	return func() (columns, lines int) {
		if file, ok := w.(*os.File); ok {
			columns, lines, _ = term.GetSize(int(file.Fd())) // zeros on an error
		}
		return cmp.Or(columns, 80), cmp.Or(lines, 24)
	}
}
