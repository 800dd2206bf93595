package replay_test

import (
	"bufio"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/replay"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func requestOf(t *testing.T, headerJSON string) puzzle.Request {
	t.Helper()
	header := new(pb.TraceHeader)
	gridtest.Must(t, protojson.Unmarshal([]byte(headerJSON), header))
	request, err := puzzle.FromHeader(header)
	gridtest.Must(t, err)
	return request
}

func TestABuildIsPackedLayerByLayer(t *testing.T) {
	// The box has 4 columns, 3 rows and 2 layers.
	request := requestOf(t, `{"build": {"box": {"min": {"x": -1, "y": 64, "z": 5}, "max": {"x": 2, "y": 65, "z": 7}}}}`)
	summary := &pb.TraceSummary{TotalEvents: new(int64(2))}
	var page strings.Builder
	sink, err := replay.New(&page, "title", request)
	gridtest.Must(t, err)
	below := &pb.Neighbor{Row: 2, Col: 3, Layer: 1, Verdict: pb.Verdict_VERDICT_QUEUED}
	gridtest.Must(t, sink.Event(&pb.TraceEvent{Sequence: 1, Row: 2, Col: 3, Layer: 2, Level: 14, Neighbors: []*pb.Neighbor{below}}))
	gridtest.Must(t, sink.Event(&pb.TraceEvent{Sequence: 2, Row: 2, Col: 3, Layer: 1, Level: 13, Parent: 1}))
	gridtest.Must(t, sink.Summary(summary))

	packed := regexp.MustCompile(`id="trace"[^>]*>([^<]*)`).FindStringSubmatch(page.String())[1]
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	gridtest.Must(t, err)
	file := bufio.NewReader(unpacker)
	gotHeader, gotSummary := new(pb.TraceHeader), new(pb.TraceSummary)
	gridtest.Must(t, protodelim.UnmarshalFrom(file, gotHeader))
	want := []int64{
		2, 18, 0, 0, 0, 14, 0, 0, 0, -12, 1,
		1, -12, 1, 0, 0, 13, 0, 0, 0,
		0,
	}
	got := make([]int64, len(want))
	for i := range got {
		got[i], err = binary.ReadVarint(file)
		gridtest.Must(t, err)
	}
	gridtest.Must(t, protodelim.UnmarshalFrom(file, gotSummary))
	if !slices.Equal(got, want) || !proto.Equal(gotHeader, request.Header()) || !proto.Equal(gotSummary, summary) {
		t.Errorf("the page holds %v, %v and %v; want the events %v", gotHeader, got, gotSummary, want)
	}
}

func TestAGridThatAPageCannotDrawIsRefused(t *testing.T) {
	tests := []struct {
		name, header string
		want         error
	}{
		{"the widest floor", `{"light": {"height": 1, "width": 4096}}`, nil},
		{"a wider floor", `{"light": {"height": 1, "width": 4097}}`, replay.ErrTooLarge},
		{"the largest build", `{"build": {"box": {"min": {}, "max": {"x": 255, "y": 255, "z": 255}}}}`, nil},
		{"a higher build", `{"build": {"box": {"min": {}, "max": {"x": 255, "y": 256, "z": 255}}}}`, replay.ErrTooLarge},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := replay.New(io.Discard, "", requestOf(t, tt.header)); !errors.Is(err, tt.want) {
				t.Errorf("got %v; want %v", err, tt.want)
			}
		})
	}
}
