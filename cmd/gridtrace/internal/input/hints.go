package input

import (
	"slices"
	"strings"

	"google.golang.org/grpc/status"
)

// A HintedError comes with a line on what to try instead.
type HintedError struct {
	Err  error
	Hint string
}

func (e HintedError) Error() string { return e.Err.Error() }

func (e HintedError) Unwrap() error { return e.Err }

// suggestLegend adds a hint to a refusal of rows that --legend could mend. It goes by
// the message, since the API gives all faults in a grid the same field and reason.
// The rows may be nil.
func suggestLegend(err error, rows []string) error {
	message := status.Convert(err).Message()
	says := func(part string) bool { return strings.Contains(message, part) }
	endsEmpty := func(row string) bool { return strings.HasSuffix(row, ",") || strings.HasSuffix(row, ";") }
	switch {
	case says("space is never floor"), says(`unknown symbol " "`), says("has length") && mixesSpacing(rows):
		return HintedError{Err: err, Hint: "If spaces are floor, add --legend floor=space."}
	case says("empty field"), says("has length") && slices.ContainsFunc(rows, endsEmpty):
		return HintedError{Err: err, Hint: "If empty cells are floor, add --legend floor=empty."}
	case says("--legend"):
		return err
	case says("unknown symbol"), says("mixes digits"), says(`"0"`):
		return HintedError{Err: err, Hint: "Say what the symbols mean with --legend, as in --legend wall=1,floor=0."}
	}
	return err
}

// mixesSpacing reports whether some rows are compact while others have spaces in them.
func mixesSpacing(rows []string) bool {
	isSpaced := func(row string) bool { return strings.Contains(strings.TrimSpace(row), " ") }
	isCompact := func(row string) bool { return len(strings.TrimSpace(row)) > 1 && !isSpaced(row) }
	return slices.ContainsFunc(rows, isSpaced) && slices.ContainsFunc(rows, isCompact)
}
