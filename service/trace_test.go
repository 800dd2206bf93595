package service_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/service"
)

// samples are small traces that use every option.
var samples = map[string]string{
	"chain":       `{"chain": {"rows": ["00**000", "00*0000", "00000*0", "0**0000", "000*000"], "power": 2, "details": true}, "neighbors": true}`,
	"chain-walls": `{"chain": {"rows": ["*.*.*#*"], "bombs": [{"cell": {"row": 1, "col": 5}, "power": 4}], "details": true}, "neighbors": true}`,
	"maze":        `{"maze": {"rows": ["12111114", "10001001", "14101101", "10000301", "11411111"], "details": true}, "neighbors": true}`,
	"level":       `{"maze": {"rows": ["S~~R.", ".#~.E"], "terrain": [{"symbol": "~", "cost": 2}], "diagonals": "DIAGONALS_CUT_CORNERS", "timer": 7, "path": true, "reach": true}, "neighbors": true}`,
	"blast":       `{"blast": {"rows": ["*.*+", "*#*."], "power": 2, "delay": 1, "bombs": [{"cell": {"row": 1, "col": 1}, "fuse": 2}]}, "neighbors": true}`,
	"build":       `{"build": {"box": {"min": {"x": -1}, "max": {"y": 1, "z": 1}}, "palette": ["air", "stone", "redstone_torch", "oak_slab"], "blocks": [2, 1, 0, 0, 3, 0, 0, 0], "levels": true}, "neighbors": true}`,
	"light":       `{"light": {"rows": ["T.#..", ".#.G.", "...#."], "lamps": [{"cell": {"row": 3, "col": 1}, "radius": 1}], "details": true}, "neighbors": true}`,
}

// corpus holds the samples, a trace with no events and one long trace a puzzle,
// each in both encodings.
func corpus(t *testing.T) []*pb.TraceRequest {
	t.Helper()
	walls := mapgen.Share{Symbol: '#', Fraction: 0.1}
	requests := []*pb.TraceRequest{
		parse(t, new(pb.TraceRequest), `{"chain": {"rows": ["."]}}`),
		{Puzzle: &pb.TraceRequest_Chain{Chain: &pb.SolveChainRequest{Rows: mapgen.Scatter(1, 100, 130, walls, mapgen.Share{Symbol: '*', Fraction: 0.5})}}},
		{Puzzle: &pb.TraceRequest_Maze{Maze: &pb.SolveMazeRequest{Rows: mapgen.Maze(1, 70, 0.2, 0.2), Details: true}}},
		{Puzzle: &pb.TraceRequest_Light{Light: &pb.SolveLightRequest{Rows: mapgen.Scatter(1, 100, 65, walls,
			mapgen.Share{Symbol: 'T', Fraction: 0.05}, mapgen.Share{Symbol: 'G', Fraction: 0.05})}}},
	}
	for _, text := range samples {
		requests = append(requests, parse(t, new(pb.TraceRequest), text))
	}
	for _, req := range requests {
		req = proto.CloneOf(req)
		req.Columns = true
		requests = append(requests, req)
	}
	return requests
}

func newClient(t *testing.T) pb.SolverServiceClient {
	t.Helper()
	return pb.NewSolverServiceClient(connect(t, service.Options{}))
}

// messages returns a trace with its batches as events, whatever their encoding.
func messages(t *testing.T, client pb.SolverServiceClient, req *pb.TraceRequest) (all []*pb.TraceResponse) {
	t.Helper()
	stream, err := client.Trace(t.Context(), req)
	for err == nil {
		var m *pb.TraceResponse
		m, err = stream.Recv()
		if req.GetColumns() && len(m.GetEvents()) > 0 {
			t.Fatal("got events in place of columns")
		} else if req.GetColumns() && m.GetColumns() != nil {
			m.Events, m.Columns = eventsOf(t, m.GetColumns()), nil
		}
		if err == nil {
			all = append(all, m)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return all
}

func sameMessages(a, b []*pb.TraceResponse) bool {
	return slices.EqualFunc(a, b, func(a, b *pb.TraceResponse) bool { return proto.Equal(a, b) })
}

// whole returns a trace as one message.
func whole(t *testing.T, client pb.SolverServiceClient, req *pb.TraceRequest) *pb.TraceResponse {
	t.Helper()
	trace := new(pb.TraceResponse)
	for _, m := range messages(t, client, req) {
		trace.Events, trace.Summary = append(trace.Events, m.GetEvents()...), m.GetSummary()
	}
	return trace
}

func TestTraceIsDeterministic(t *testing.T) {
	one, other := newClient(t), newClient(t)
	for _, req := range corpus(t) {
		if !proto.Equal(whole(t, one, req), whole(t, other, req)) {
			t.Errorf("two servers differ on %.100v", req)
		}
	}
}

func TestTraceIsGapless(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		for i, e := range whole(t, client, req).GetEvents() {
			if e.GetSequence() != int64(i+1) || e.GetParent() >= e.GetSequence() {
				t.Fatalf("event %d is %v", i+1, e)
			}
		}
	}
}

func TestTraceIsResumable(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		req.Neighbors = true
		full := whole(t, client, req)
		n := len(full.GetEvents())
		for _, after := range []int{1, n / 2, max(n-1, 0), n, n + 1} {
			req.AfterSequence = int64(after)
			if want := (&pb.TraceResponse{Events: full.GetEvents()[min(after, n):], Summary: full.GetSummary()}); !proto.Equal(whole(t, client, req), want) {
				t.Errorf("after %d of %d events, the rest differs", after, n)
			}
		}
	}
}

func TestTraceIsFramed(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		want := whole(t, client, req)
		for asked, size := range map[int32]int{0: 256, 1: 1, 7: 7, 4096: 4096, 1 << 30: 4096} {
			req.BatchSize = asked
			if asked == 0 && req.GetColumns() {
				size = 4096
			}
			var got []*pb.TraceResponse
			for batch := range slices.Chunk(want.GetEvents(), size) {
				got = append(got, &pb.TraceResponse{Events: batch})
			}
			got = append(got, &pb.TraceResponse{Summary: want.GetSummary()})
			if !sameMessages(messages(t, client, req), got) {
				t.Errorf("batch size %d does not give batches of %d", asked, size)
			}
		}
	}
	crowded := &pb.SolveChainRequest{Rows: []string{strings.Repeat("*", 400)}, Power: new(int32(400))}
	batches := messages(t, client, &pb.TraceRequest{Puzzle: &pb.TraceRequest_Chain{Chain: crowded}, Neighbors: true})
	for _, m := range batches[:max(len(batches)-2, 1)] {
		if size := proto.Size(m); size < 240<<10 || size > 256<<10 {
			t.Errorf("a batch closed at %d bytes", size)
		}
	}
}

func TestTraceIsComplete(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		all, events := messages(t, client, req), 0
		for _, m := range all[:len(all)-1] {
			if events += len(m.GetEvents()); m.GetSummary() != nil || len(m.GetEvents()) == 0 {
				t.Errorf("an earlier message is %.100v", m)
			}
		}
		last := all[len(all)-1]
		if total := last.GetSummary().TotalEvents; len(last.GetEvents()) > 0 || total == nil || *total != int64(events) {
			t.Errorf("after %d events, the last message is %.100v", events, last)
		}
	}
}

func TestTraceIsConsistent(t *testing.T) {
	conn := connect(t, service.Options{})
	for _, req := range corpus(t) {
		summary := whole(t, pb.NewSolverServiceClient(conn), req).GetSummary()
		for method, pair := range map[string][2]proto.Message{
			"SolveChain":    {req.GetChain(), summary.GetChain()},
			"SolveMaze":     {req.GetMaze(), summary.GetMaze()},
			"SolveBuild":    {req.GetBuild(), summary.GetBuild()},
			"SimulateBlast": {req.GetBlast(), summary.GetBlast()},
			"SolveLight":    {req.GetLight(), summary.GetLight()},
		} {
			if !pair[0].ProtoReflect().IsValid() {
				continue
			}
			if want, err := invoke(t, conn, method, pair[0]); err != nil || !proto.Equal(pair[1], want) {
				t.Errorf("the summary is %.100v; %s gives %.100v, %v", summary, method, want, err)
			}
		}
	}
}

func liveHeap() int {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTraceIsStreamed(t *testing.T) {
	t.Run("events", func(t *testing.T) { testTraceIsStreamed(t, false) })
	t.Run("columns", func(t *testing.T) { testTraceIsStreamed(t, true) })
}

func testTraceIsStreamed(t *testing.T, columns bool) {
	ended := make(chan error, 1)
	conn := connect(t, service.Options{ComputeTime: time.Hour},
		grpc.StreamInterceptor(func(srv any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
			ended <- handler(srv, stream)
			return nil
		}))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// This trace has hundreds of millions of events.
	stream, err := pb.NewSolverServiceClient(conn).Trace(ctx, &pb.TraceRequest{Puzzle: &pb.TraceRequest_Maze{Maze: slowMaze('S', 'E')}, Columns: columns, BatchSize: 256})
	gridtest.Must(t, err)
	heapAfter := func(batches int) int {
		for range batches {
			_, err := stream.Recv()
			gridtest.Must(t, err)
		}
		return liveHeap()
	}
	if early, late := heapAfter(10), heapAfter(3000); late-early > 3<<20 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	if len(ended) > 0 {
		t.Fatal("the search ended before its events were read")
	}
	cancel()
	if <-ended == nil {
		t.Error("the search ran to its end after a cancel")
	}
}

func TestWaitingForTheReaderIsNotComputing(t *testing.T) {
	const limit = 500 * time.Millisecond
	client := pb.NewSolverServiceClient(connect(t, service.Options{ComputeTime: limit}))
	full := &pb.SolveChainRequest{Rows: mapgen.Scatter(1, 150, 150, mapgen.Share{Symbol: '*', Fraction: 1})}
	stream, err := client.Trace(t.Context(), &pb.TraceRequest{Puzzle: &pb.TraceRequest_Chain{Chain: full}})
	time.Sleep(2 * limit)
	for err == nil {
		_, err = stream.Recv()
	}
	if !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}
