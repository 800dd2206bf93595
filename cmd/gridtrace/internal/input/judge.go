package input

import (
	"cmp"
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/status"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/judge"
)

// statedLimits are the limits that a judge's header can exceed, by their flags.
var statedLimits = map[string]grid.Limit{
	"--max-cells":  grid.LimitCells,
	"--max-side":   grid.LimitSide,
	"--max-listed": grid.LimitListed,
}

// parseJudgeText reads a text in its judge's format. It cuts out one case at a
// time, so that memory does not grow with their number.
func parseJudgeText(kind *puzzle.Kind, text string, opts Options) Input {
	refuse := func(err error) error {
		err = fault.Status(err)
		if kind.LooksLikeMap(mapRows(strings.TrimSpace(text))) {
			return HintedError{Err: err, Hint: "The input looks like a bare map with no header: add --map."}
		}
		return err
	}
	whole := &pb.SolveTextRequest{Puzzle: kind.Judge, Text: text}
	return Input{Text: whole, Cases: func(yield func(Case, error) bool) {
		for c, err := range kind.Split(text, opts.Limits) {
			if err != nil {
				// A header that is over a limit comes before whatever else is wrong.
				if opts.OverLimit != nil {
					err = cmp.Or(opts.OverLimit(whole), err)
				}
				yield(Case{}, refuse(err))
				return
			}
			locate := func(err error) error {
				if located := faultInText(c, err); located != nil {
					return refuse(located)
				}
				return err
			}
			if !yield(Case{Request: kind.New(c), locate: locate}, nil) {
				return
			}
		}
	}}
}

// faultInText returns the error that package judge has for what the service
// refused in a case, or nil if the text is not to blame.
func faultInText(c judge.Case, err error) error {
	facts := fault.Detail[errdetails.ErrorInfo](err).GetMetadata()
	number := func(key string) int {
		n, _ := strconv.Atoi(facts[key]) // 0 if it does not apply
		return n
	}
	if limit, stated := statedLimits[facts["flag"]]; stated {
		return &grid.LimitError{Field: "text", Line: c.Line, Limit: limit, Max: number("limit")}
	}
	for _, violation := range fault.Detail[errdetails.BadRequest](err).GetFieldViolations() {
		// A trace names the field within its puzzle, as in "maze.rows".
		field := violation.GetField()
		if field != "rows" && !strings.HasSuffix(field, ".rows") {
			continue
		}
		// The status has the place in parts, but the cause only as the end of its message.
		place := &grid.InputError{Field: field, Row: number("row"), Col: number("column")}
		cause := strings.TrimPrefix(status.Convert(err).Message(), place.Error())
		return c.Locate(&grid.InputError{Field: "rows", Row: place.Row, Col: place.Col, Cause: cause})
	}
	return nil
}
