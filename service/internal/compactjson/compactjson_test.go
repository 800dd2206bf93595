package compactjson

import (
	"bytes"
	"encoding/json"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"pgregory.net/rapid"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestALineIsCompactAndWithinItsSize(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		m := new(pb.TraceResponse)
		gridtest.Fill(t, m.ProtoReflect())
		loose, err := protojson.Marshal(m)
		gridtest.Must(t, err)
		var want bytes.Buffer
		gridtest.Must(t, json.Compact(&want, loose))
		got, err := Line(m, Size(m))
		if err != nil || string(got) != want.String()+"\n" || len(loose) >= Size(m) {
			t.Fatalf("got %s, %v in %d bytes; want %s", got, err, Size(m), &want)
		}
	})
}

func TestSpacesGoOnlyOutsideStrings(t *testing.T) {
	if got := string(dropSpaces([]byte(`{"a b": "\\", "c": " \" "}`))); got != `{"a b":"\\","c":" \" "}` {
		t.Error(got)
	}
}
