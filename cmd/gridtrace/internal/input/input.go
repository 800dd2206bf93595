// Package input turns what a person gives the command line into requests.
//
// [Read] returns the text, and [Parse] picks its format. Each format has a file
// of its own, with a function that returns an [Input].
package input

import (
	"iter"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// Options say how to read a text.
type Options struct {
	Map    bool        // bare rows, not judge text
	Limits grid.Limits // on the sizes that the text states
	// OverLimit, if set, is asked about judge text that cannot be cut into cases.
	// It returns the refusal by a server whose limits are not known here, or nil.
	OverLimit func(*pb.SolveTextRequest) error
}

// An Input is the puzzles of one text.
type Input struct {
	// Cases yields the puzzles in order, and may be used more than once. An error
	// comes last. It is the one to report only if the service accepts the cases
	// before it, since their faults come earlier in the text.
	Cases iter.Seq2[Case, error]
	// Trace holds the fields beside the puzzle if the text is a whole trace
	// request. Otherwise it is nil.
	Trace *pb.TraceRequest
	// Text holds all the cases in one request if they are judge text. Otherwise it
	// is nil.
	Text *pb.SolveTextRequest
}

// A Case is one puzzle of an input.
type Case struct {
	Request puzzle.Request
	locate  func(error) error // nil if the service's errors already point into the input
}

// Locate rewrites the service's refusal of the request so that it points into
// the input. It returns any other error, and nil, as it is.
func (c Case) Locate(err error) error {
	if err == nil || c.locate == nil {
		return err
	}
	return c.locate(err)
}

// Parse reads text as puzzles of one kind.
func Parse(kind *puzzle.Kind, text string, opts Options) (Input, error) {
	switch {
	case isJSON(text):
		return parseJSON(kind, text, opts)
	case opts.Map || kind.Split == nil:
		return parseMap(kind, text), nil
	default:
		return parseJudgeText(kind, text, opts), nil
	}
}

// ParsePlacement reads text as a request to place lights, or as the floor of one.
// The case locates the service's errors.
func ParsePlacement(text string, opts Options) (*pb.PlaceLightsRequest, Case, error) {
	if isJSON(text) && hasAnyKey(text, "floor", "radius") {
		req := new(pb.PlaceLightsRequest)
		return req, Case{}, decode(text, req)
	}
	in, err := Parse(puzzle.Light, text, opts)
	if err != nil {
		return nil, Case{}, err
	}
	var floor Case
	for floor, err = range in.Cases {
		if err != nil {
			return nil, Case{}, err
		}
	}
	req, err := puzzle.Placement(floor.Request)
	return req, floor, err
}

// single returns the input of one request.
func single(req puzzle.Request) Input {
	return Input{Cases: func(yield func(Case, error) bool) { yield(Case{Request: req}, nil) }}
}

func invalid(field, cause string) error {
	return fault.Invalid(fault.InvalidInput, &grid.InputError{Field: field, Cause: cause})
}

// A HintedError comes with a line on what to try instead.
type HintedError struct {
	Err  error
	Hint string
}

func (e HintedError) Error() string { return e.Err.Error() }

func (e HintedError) Unwrap() error { return e.Err }
