package server

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"pgregory.net/rapid"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// fill draws every field that the descriptor has, so that one added to the API
// and not to the codec fails the test.
func fill(t *rapid.T, m protoreflect.Message) {
	for i := range m.Descriptor().Fields().Len() {
		switch field := m.Descriptor().Fields().Get(i); {
		case field.Name() == "summary", field.Name() == "header", field.Name() == "columns":
		case field.IsList():
			for range rapid.IntRange(0, 20).Draw(t, "length") {
				fill(t, m.Mutable(field).List().AppendMutable().Message())
			}
		case field.Kind() == protoreflect.Int64Kind:
			m.Set(field, protoreflect.ValueOfInt64(rapid.Int64().Draw(t, "int64")))
		case field.Kind() == protoreflect.EnumKind:
			m.Set(field, protoreflect.ValueOfEnum(protoreflect.EnumNumber(rapid.IntRange(0, 4).Draw(t, "enum"))))
		default:
			m.Set(field, protoreflect.ValueOfInt32(rapid.Int32().Draw(t, "int32")))
		}
	}
}

func TestBatchesAreEncodedAsTheLibraryWould(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		batch := new(pb.TraceResponse)
		fill(t, batch.ProtoReflect())
		want, err := proto.Marshal(batch)
		gridtest.Must(t, err)
		got, err := codec{}.Marshal(batch)
		defer got.Free()
		if err != nil || !bytes.Equal(got.Materialize(), want) {
			t.Fatalf("%v: got %x, %v; want %x", batch, got.Materialize(), err, want)
		}
	})
}
