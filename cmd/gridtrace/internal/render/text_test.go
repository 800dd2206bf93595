package render

import (
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/solver/judge"
)

func TestTextOfANewerServer(t *testing.T) {
	var got strings.Builder
	sink := Text(&got, puzzle.Light.New(judge.Case{}), false)
	gridtest.Must(t, sink.Event(&pb.TraceEvent{
		Sequence: 1, Row: 1, Col: 1, Level: 3, Shape: 7, Neighbors: []*pb.Neighbor{{Row: 1, Col: 2, Verdict: 9}},
	}))
	if want := "#1 (1,1) level 3, root: (1,2) verdict 9\n"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
	if err := sink.Summary(new(pb.TraceSummary)); err == nil {
		t.Errorf("a result of no known puzzle was written as %q", got.String())
	}
}
