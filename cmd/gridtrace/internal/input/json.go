package input

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/judge"
)

// isJSON reports whether text is meant as a JSON request.
func isJSON(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "{") }

// parseJSON reads the puzzle's Solve request, or a whole trace request.
func parseJSON(kind *puzzle.Kind, text string, opts Options) (Input, error) {
	if hasAnyKey(text, kind.Name, "text") {
		return parseTraceRequest(kind, text, opts)
	}
	req := kind.New(judge.Case{})
	return single(req), decode(text, req)
}

func parseTraceRequest(kind *puzzle.Kind, text string, opts Options) (Input, error) {
	trace := new(pb.TraceRequest)
	if err := decode(text, trace); err != nil {
		return Input{}, err
	}
	var in Input
	if judged := trace.GetText(); judged != nil {
		if kind.Split == nil || judged.GetPuzzle() != kind.Judge {
			return Input{}, invalid("text.puzzle", fmt.Sprintf("is %v, but the command names %s", judged.GetPuzzle(), kind.Name))
		}
		in = parseJudgeText(kind, judged.GetText(), opts)
	} else {
		req, err := puzzle.FromTrace(trace)
		if err != nil {
			return Input{}, err
		}
		in = single(req)
	}
	trace.Puzzle = nil
	in.Trace = trace
	return in, nil
}

func hasAnyKey(text string, keys ...string) bool {
	var fields map[string]json.RawMessage
	return json.Unmarshal([]byte(text), &fields) == nil &&
		slices.ContainsFunc(keys, func(key string) bool { return fields[key] != nil && string(fields[key]) != "null" })
}

func decode(text string, req proto.Message) error {
	if err := protojson.Unmarshal([]byte(text), req); err != nil {
		cause := strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:"))
		return invalid("JSON", fmt.Sprintf("not a %s: %.200s", req.ProtoReflect().Descriptor().Name(), cause))
	}
	return nil
}
