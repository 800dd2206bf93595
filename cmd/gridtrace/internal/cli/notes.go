package cli

import (
	"fmt"
	"io"
	"iter"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// note says what was made of the input, unless that is "" or --quiet is given.
func (f *sourceFlags) note(stderr io.Writer, note string) {
	if note != "" && !f.Quiet {
		fmt.Fprintln(stderr, "gridtrace:", note)
	}
}

// warn tells of what is probably a mistake in a case that was answered.
func (f *sourceFlags) warn(stderr io.Writer, c input.Case, res puzzle.Result) {
	f.note(stderr, puzzle.Warning(c.Request))
	f.note(stderr, unknownBlocksNote(puzzle.UnknownBlocks(res)))
	if c.Bare && puzzle.RanOutOfDefaultTime(c.Request, res) {
		f.note(stderr, "there is a way out, but the default timer of 6 runs out first; add --untimed, or set --timer")
	}
}

// keepResult passes a trace on, and stores the result in its summary.
func keepResult(trace iter.Seq2[*pb.TraceResponse, error], result *puzzle.Result) iter.Seq2[*pb.TraceResponse, error] {
	return func(yield func(*pb.TraceResponse, error) bool) {
		for message, err := range trace {
			if summary := message.GetSummary(); summary != nil {
				*result, _ = puzzle.FromSummary(summary) // the export refuses an unknown one
			}
			if !yield(message, err) {
				return
			}
		}
	}
}
