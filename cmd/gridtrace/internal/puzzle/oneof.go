package puzzle

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// FromTrace returns the puzzle of a trace request.
func FromTrace(trace *pb.TraceRequest) (Request, error) {
	kind, err := kindIn(trace, "puzzle")
	if err != nil {
		return nil, err
	}
	return kind.fromTrace(trace), nil
}

// FromHeader returns the puzzle of a trace's header.
func FromHeader(header *pb.TraceHeader) (Request, error) {
	kind, err := kindIn(header, "puzzle")
	if err != nil {
		return nil, err
	}
	return kind.fromHeader(header), nil
}

// FromSummary returns the result in a trace's summary.
func FromSummary(summary *pb.TraceSummary) (Result, error) {
	kind, err := kindIn(summary, "result")
	if err != nil {
		return nil, err
	}
	return kind.fromSummary(summary), nil
}

// SetPuzzle makes req the puzzle of a trace request.
func SetPuzzle(trace *pb.TraceRequest, req Request) {
	m := trace.ProtoReflect()
	field := m.Descriptor().Fields().ByName(protoreflect.Name(req.Kind().Name))
	m.Set(field, protoreflect.ValueOfMessage(req.ProtoReflect()))
}

// kindIn returns the kind that is named like the field set in a oneof.
func kindIn(message proto.Message, oneof protoreflect.Name) (*Kind, error) {
	m := message.ProtoReflect()
	field := m.WhichOneof(m.Descriptor().Oneofs().ByName(oneof))
	if field == nil {
		return nil, fmt.Errorf("the %s holds no puzzle that this version knows", m.Descriptor().Name())
	}
	return Named(string(field.Name()))
}
