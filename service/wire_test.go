package service_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/packed"
)

// eventsOf reads columns by the names of the fields alone.
func eventsOf(t *testing.T, batch *pb.TraceColumns) (events []*pb.TraceEvent) {
	t.Helper()
	var neighbors []*pb.Neighbor
	for i := range int(batch.GetCount()) {
		e := &pb.TraceEvent{Sequence: batch.GetFirstSequence() + int64(i)}
		if counts := batch.GetValues()["neighbors"]; counts != nil {
			for range binary.LittleEndian.Uint32(counts[4*i:]) {
				e.Neighbors = append(e.Neighbors, new(pb.Neighbor))
			}
		}
		events, neighbors = append(events, e), append(neighbors, e.GetNeighbors()...)
	}
	for name, values := range batch.GetValues() {
		if field, ofNeighbors := strings.CutPrefix(name, "neighbors."); ofNeighbors {
			setColumn(t, neighbors, field, values)
		} else if name != "neighbors" {
			setColumn(t, events, name, values)
		}
	}
	return events
}

func setColumn[M proto.Message](t *testing.T, list []M, name string, values []byte) {
	t.Helper()
	for _, m := range list {
		field := m.ProtoReflect().Descriptor().Fields().ByName(protoreflect.Name(name))
		low := int32(binary.LittleEndian.Uint32(values))
		value, width := protoreflect.ValueOfInt32(low), 4
		switch field.Kind() {
		case protoreflect.Int64Kind:
			value, width = protoreflect.ValueOfInt64(int64(binary.LittleEndian.Uint64(values))), 8
		case protoreflect.EnumKind:
			value = protoreflect.ValueOfEnum(protoreflect.EnumNumber(low))
		default:
		}
		m.ProtoReflect().Set(field, value)
		values = values[width:]
	}
	if len(values) > 0 {
		t.Fatalf("the column %q has %d bytes too many", name, len(values))
	}
}

func TestColumnsHoldTheSameEvents(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		req.Neighbors = true
		got := whole(t, client, req)
		req.Columns = !req.GetColumns()
		if !proto.Equal(got, whole(t, client, req)) {
			t.Errorf("the encodings differ on %.100v", req)
		}
	}
}

func TestAPackedGridGivesTheSameTraceAndHeader(t *testing.T) {
	client := newClient(t)
	for _, req := range corpus(t) {
		req.Header = true
		want := messages(t, client, req)
		switch p := req.GetPuzzle().(type) {
		case *pb.TraceRequest_Chain:
			p.Chain.Rows, p.Chain.Grid = nil, packed.Pack(p.Chain.GetRows())
		case *pb.TraceRequest_Maze:
			p.Maze.Rows, p.Maze.Grid = nil, packed.Pack(p.Maze.GetRows())
		case *pb.TraceRequest_Light:
			p.Light.Rows, p.Light.Grid = nil, packed.Pack(p.Light.GetRows())
		case *pb.TraceRequest_Blast:
			p.Blast.Rows, p.Blast.Grid = nil, packed.Pack(p.Blast.GetRows())
		default:
			continue
		}
		if !sameMessages(messages(t, client, req), want) {
			t.Errorf("packing changes the trace of %.100v", req)
		}
	}
}
