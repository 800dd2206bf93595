package server

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestBatchesAreEncodedAsTheLibraryWould(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		batch := new(pb.TraceResponse)
		gridtest.Fill(t, batch.ProtoReflect())
		batch.Header, batch.Summary, batch.Columns = nil, nil, nil
		want, err := proto.Marshal(batch)
		gridtest.Must(t, err)
		got, err := codec{}.Marshal(batch)
		defer got.Free()
		if err != nil || !bytes.Equal(got.Materialize(), want) {
			t.Fatalf("%v: got %x, %v; want %x", batch, got.Materialize(), err, want)
		}
	})
}
