package input

import (
	"strings"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/solver/judge"
)

// parseMap reads bare rows, with no header.
func parseMap(kind *puzzle.Kind, text string) Input {
	return single(kind.New(judge.Case{Rows: mapRows(text)}))
}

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
