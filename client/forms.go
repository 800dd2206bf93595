package client

// A request has a compact form, with packed grids and columns, and a plain form,
// which every release of the server knows. The client tries the compact one first.

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/columns"
	"github.com/gridtrace/gridtrace/internal/packed"
	"github.com/gridtrace/gridtrace/internal/shallow"
)

// leastPacked is the number of cells from which packing rows is worth its time.
const leastPacked = 256 * 256

// inProcess marks a connection that hands messages over without encoding them, so
// that no form is quicker than the caller's.
type inProcess interface{ InProcess() }

// inEitherForm makes a call with the compact form of req and, if need be, again
// with the plain form. It never changes req.
func inEitherForm[M proto.Message](c *retryingConn, req M, call func(M) error) error {
	if _, local := c.next.(inProcess); local {
		return call(req)
	}
	compact, wasPacked := withGrid(req, pack)
	err := call(withTrace(compact, askForColumns))
	switch ReasonOf(err) {
	case ReasonUnknownField:
		plain, wasUnpacked := withGrid(req, unpack)
		_, isTrace := any(req).(*pb.TraceRequest)
		if wasPacked || wasUnpacked || isTrace {
			return call(withTrace(plain, func(trace *pb.TraceRequest) { trace.Columns = false }))
		}
	case ReasonInvalidInput, ReasonSizeLimit:
		if wasPacked { // the error should speak of the rows that the caller wrote
			return call(req)
		}
	default:
	}
	return err
}

// withTrace returns a changed copy of a trace's request, and any other as it is.
func withTrace[M proto.Message](req M, change func(*pb.TraceRequest)) M {
	if _, isTrace := any(req).(*pb.TraceRequest); isTrace {
		req = shallow.Copy(req)
		change(any(req).(*pb.TraceRequest)) //nolint:forcetypeassert // checked above
	}
	return req
}

// askForColumns asks for several of the caller's batches of events at a time. That
// is enough to make columns pay, and keeps a small trace small for the server.
func askForColumns(trace *pb.TraceRequest) {
	const enough = 1024
	if size := columns.BatchSize(trace); !trace.GetColumns() && trace.GetBatchSize() >= 0 {
		trace.Columns, trace.BatchSize = true, int32(max(enough/size, 1)*size)
	}
}

// flat is the request of a puzzle on a flat grid.
type flat interface {
	proto.Message
	GetRows() []string
	GetGrid() *pb.PackedGrid
}

// withGrid returns req with its flat puzzle, wherever that is, replaced by what
// convert makes of it. convert returns nil to leave it as it is.
func withGrid[M proto.Message](req M, convert func(flat) flat) (_ M, changed bool) {
	if puzzle, ok := any(req).(flat); ok {
		converted, changed := convert(puzzle).(M)
		if !changed {
			return req, false
		}
		return converted, true
	}
	req.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		if field.Message() == nil || field.IsList() {
			return true
		}
		var inner proto.Message
		inner, changed = withGrid(value.Message().Interface(), convert)
		if changed {
			req = shallow.Copy(req)
			req.ProtoReflect().Set(field, protoreflect.ValueOfMessage(inner.ProtoReflect()))
		}
		return !changed
	})
	return req, changed
}

func pack(puzzle flat) flat {
	rows := puzzle.GetRows()
	if len(rows) == 0 || int64(len(rows))*int64(len(rows[0])) < leastPacked || puzzle.GetGrid() != nil {
		return nil
	}
	grid := packed.Pack(rows)
	if grid == nil {
		return nil
	}
	puzzle = shallow.Copy(puzzle)
	m := puzzle.ProtoReflect()
	m.Clear(fieldOf(m, "rows"))
	m.Set(fieldOf(m, "grid"), protoreflect.ValueOfMessage(grid.ProtoReflect()))
	return puzzle
}

func unpack(puzzle flat) flat {
	rows := packed.Unpack(puzzle.GetGrid())
	if rows == nil || len(puzzle.GetRows()) > 0 {
		return nil
	}
	puzzle = shallow.Copy(puzzle)
	m := puzzle.ProtoReflect()
	m.Clear(fieldOf(m, "grid"))
	list := m.Mutable(fieldOf(m, "rows")).List()
	for _, row := range rows {
		list.Append(protoreflect.ValueOfString(row))
	}
	return puzzle
}

func fieldOf(m protoreflect.Message, name protoreflect.Name) protoreflect.FieldDescriptor {
	return m.Descriptor().Fields().ByName(name)
}
