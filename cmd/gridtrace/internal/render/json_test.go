package render

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// The enums range beyond their known values, as those of a newer server may.
func TestEventsAreWrittenAsTheLibraryWould(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		number, place := rapid.Int32Min(0), rapid.Int32Min(1)
		e := &pb.TraceEvent{
			Sequence: rapid.Int64Min(1).Draw(t, "sequence"), Parent: rapid.Int64Min(0).Draw(t, "parent"),
			Row: place.Draw(t, "row"), Col: place.Draw(t, "col"), Depth: number.Draw(t, "depth"),
			Chain: number.Draw(t, "chain"), TimeLeft: number.Draw(t, "time"), Level: number.Draw(t, "level"),
			Cost: number.Draw(t, "cost"), Tick: number.Draw(t, "tick"), Layer: number.Draw(t, "layer"),
			Shape: pb.Shape(rapid.IntRange(-1, 5).Draw(t, "shape")),
		}
		for _, verdict := range rapid.SliceOf(rapid.IntRange(-1, 9)).Draw(t, "verdicts") {
			e.Neighbors = append(e.Neighbors, &pb.Neighbor{Row: place.Draw(t, "row"), Col: place.Draw(t, "col"), Layer: number.Draw(t, "layer"), Verdict: pb.Verdict(verdict)})
		}
		var got, want strings.Builder
		gridtest.Must(t, JSONLines(&got).Event(e))
		gridtest.Must(t, JSON(&want, e))
		if got.String() != want.String() {
			t.Fatalf("got %s, want %s", got.String(), want.String())
		}
	})
	if n := new(pb.TraceEvent).ProtoReflect().Descriptor().Fields().Len(); n != 13 {
		t.Errorf("an event has %d fields; teach the sink and this test the new ones", n)
	}
}
