package puzzle

import (
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/gridtrace/gridtrace/client"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/inprocess"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/service"
	"github.com/gridtrace/gridtrace/solver/judge"
)

func TestEveryPuzzleOfTheAPIHasItsKind(t *testing.T) {
	tests := []struct {
		oneof protoreflect.Name
		in    proto.Message
		take  func(proto.Message) (proto.Message, error)
	}{
		{"puzzle", new(pb.TraceRequest), func(m proto.Message) (proto.Message, error) { return FromTrace(m.(*pb.TraceRequest)) }},
		{"puzzle", new(pb.TraceHeader), func(m proto.Message) (proto.Message, error) { return FromHeader(m.(*pb.TraceHeader)) }},
		{"result", new(pb.TraceSummary), func(m proto.Message) (proto.Message, error) { return FromSummary(m.(*pb.TraceSummary)) }},
	}
	for _, tt := range tests {
		m := tt.in.ProtoReflect()
		t.Run(string(m.Descriptor().Name()), func(t *testing.T) {
			if got, err := tt.take(tt.in); err == nil {
				t.Errorf("with no puzzle set, got a %T", got)
			}
			fields := m.Descriptor().Oneofs().ByName(tt.oneof).Fields()
			for i := range fields.Len() {
				field := fields.Get(i)
				if field.Name() == "text" { // a form of input, not a puzzle
					continue
				}
				want := m.Mutable(field).Message().Interface()
				got, err := tt.take(tt.in)
				if err != nil || got.ProtoReflect().Interface() != want {
					t.Errorf("%s: got %T, %v", field.Name(), got, err)
				}
			}
		})
	}
}

func TestKindsAreComplete(t *testing.T) {
	judged := map[pb.Puzzle]bool{pb.Puzzle_PUZZLE_UNSPECIFIED: true}
	for _, kind := range Kinds {
		t.Run(kind.Name, func(t *testing.T) {
			if got := kind.New(judge.Case{}).Kind(); got != kind {
				t.Errorf("its request is of kind %s", got.Name)
			}
			if value := kind.New(judge.Case{}).Events().CellValue(); value.Name == "" || value.Key == "" || value.Of == nil {
				t.Errorf("its events' value is %+v", value)
			}
			hasJudge := kind.Judge != pb.Puzzle_PUZZLE_UNSPECIFIED
			if hasJudge != (kind.Split != nil) || hasJudge && kind.LooksLikeMap == nil {
				t.Error("Judge, Split and LooksLikeMap go together")
			}
		})
		judged[kind.Judge] = true
	}
	for number, name := range pb.Puzzle_name {
		if !judged[pb.Puzzle(number)] {
			t.Errorf("no kind reads %s", name)
		}
	}
}

// A flag that no kind lists would be accepted, and ignored, by the others.
func TestEveryFlagNamesItsPuzzles(t *testing.T) {
	listed := []string{"help", "details"}
	for _, kind := range Kinds {
		listed = append(listed, kind.Flags...)
	}
	var declared []string
	for _, flag := range kong.Must(new(Flags)).Model.Flags {
		declared = append(declared, flag.Name)
	}
	slices.Sort(listed)
	slices.Sort(declared)
	if !slices.Equal(slices.Compact(listed), declared) {
		t.Errorf("the kinds list %v, but the flags are %v", listed, declared)
	}
}

func TestHeaderIsTheServices(t *testing.T) {
	tests := []struct{ name, request string }{
		{"chain in fields", `{"chain": {"rows": ["", "  * 0 #", "  .,*,0,\r", " "]}}`},
		{"chain in full width", `{"chain": {"rows": ["\ufeff＊　０", "＃；＊"], "details": true}}`},
		{"chain with a power beyond the grid", `{"chain": {"rows": ["**"], "power": 70}}`},
		{"chain with lists", `{"chain": {"rows": ["**"], "bombs": [{"cell": {"row": 1, "col": 2}, "power": 9}], "triggers": [{"row": 1, "col": 1}]}}`},
		{"maze in digits", `{"maze": {"rows": ["2\t1\t0", "4\t1\t3"]}}`},
		{"maze in lower case", `{"maze": {"rows": ["s.#", "rｅe"], "timer": 40, "details": true}}`},
		{"maze with terrain", `{"maze": {"rows": ["s1w.e"], "untimed": true, "terrain": [{"symbol": "1", "cost": 2}, {"symbol": "w", "cost": 3}]}}`},
		{"blast in fields", `{"blast": {"rows": ["* . +", "# . *"], "bombs": [{"cell": {"row": 1, "col": 1}, "fuse": 0}]}}`},
		{"build", `{"build": {"box": {"min": {}, "max": {"x": 1}}, "palette": ["air", "torch"], "blocks": [0, 1]}}`},
		{"light in rows", `{"light": {"rows": ["t . #", "g . ."], "torches": [{"row": 2, "col": 3}]}}`},
		{"open floor", `{"light": {"height": 2, "width": 3, "ruleset": "RULESET_MINECRAFT_1_18", "lamps": [{"cell": {"row": 1, "col": 1}, "radius": 1}]}}`},
	}
	c := client.New(inprocess.New(&pb.SolverService_ServiceDesc, service.New(service.Options{})))
	covered := map[*Kind]bool{}
	for _, tt := range tests {
		trace := new(pb.TraceRequest)
		gridtest.Must(t, protojson.Unmarshal([]byte(tt.request), trace))
		trace.Header = true
		req, err := FromTrace(trace)
		gridtest.Must(t, err)
		covered[req.Kind()] = true
		t.Run(tt.name, func(t *testing.T) {
			var want *pb.TraceHeader
			for message, err := range c.Trace(t.Context(), trace) {
				gridtest.Must(t, err)
				if want == nil {
					want = message.GetHeader()
				}
			}
			if diff := cmp.Diff(want, req.Header(), protocmp.Transform()); diff != "" {
				t.Errorf("(-the service's +ours):\n%s", diff)
			}
		})
	}
	if len(covered) != len(Kinds) {
		t.Errorf("the cases cover %d of %d kinds", len(covered), len(Kinds))
	}
}

func TestAMazeResultFromANewerServer(t *testing.T) {
	req := mazeRequest{&pb.SolveMazeRequest{Rows: []string{"S..E"}}}
	got := Explain(req, mazeResult{&pb.SolveMazeResponse{Outcome: 9, Moves: "RR?"}})
	if !strings.HasPrefix(got, "Outcome 9, which this version does not know.\nS > . E\n") {
		t.Errorf("got %q", got)
	}
}
