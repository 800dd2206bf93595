package server

// Encoding events by reflection costs more than the search that makes them, so
// batches are encoded by hand, to the same bytes. All else goes to the library.

import (
	"encoding/binary"
	"slices"

	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

type codec struct {
	encoding.CodecV2
	pool mem.BufferPool
}

func newCodec() codec {
	// The default pool has nothing between 32 KiB and 1 MiB, which a stalled
	// reader would hold for a batch of any size between.
	return codec{encoding.GetCodecV2(grpcproto.Name), mem.NewTieredBufferPool(1<<10, 16<<10, 64<<10, 512<<10)}
}

func (c codec) Marshal(v any) (mem.BufferSlice, error) {
	batch, ok := v.(*pb.TraceResponse)
	if !ok || batch.GetSummary() != nil {
		return c.CodecV2.Marshal(v)
	}
	size := 0 // a guess, as append can mend it
	for _, e := range batch.GetEvents() {
		size += 32 + 12*len(e.GetNeighbors())
	}
	buffer := c.pool.Get(size)
	*buffer = (*buffer)[:0]
	for _, e := range batch.GetEvents() {
		*buffer = appendEvent(*buffer, e)
	}
	return mem.BufferSlice{mem.NewBuffer(buffer, c.pool)}, nil
}

func appendEvent(b []byte, e *pb.TraceEvent) []byte {
	b, start := openMessage(b, 1)
	b = appendNumber(b, 1, e.GetSequence())
	b = appendNumber(b, 2, int64(e.GetRow()))
	b = appendNumber(b, 3, int64(e.GetCol()))
	b = appendNumber(b, 4, e.GetParent())
	b = appendNumber(b, 5, int64(e.GetDepth()))
	b = appendNumber(b, 6, int64(e.GetChain()))
	b = appendNumber(b, 7, int64(e.GetTimeLeft()))
	b = appendNumber(b, 8, int64(e.GetLevel()))
	b = appendNumber(b, 9, int64(e.GetShape()))
	for _, n := range e.GetNeighbors() {
		var start int
		b, start = openMessage(b, 10)
		b = appendNumber(b, 1, int64(n.GetRow()))
		b = appendNumber(b, 2, int64(n.GetCol()))
		b = appendNumber(b, 3, int64(n.GetVerdict()))
		b = closeMessage(b, start)
	}
	return closeMessage(b, start)
}

// appendNumber appends a varint field whose number is below 16, unless it is 0.
func appendNumber(b []byte, field byte, n int64) []byte {
	if n == 0 {
		return b
	}
	return binary.AppendUvarint(append(b, field<<3|byte(protowire.VarintType)), uint64(n))
}

// openMessage leaves one byte for the length, which is nearly always enough.
func openMessage(b []byte, field byte) (_ []byte, start int) {
	return append(b, field<<3|byte(protowire.BytesType), 0), len(b) + 2
}

func closeMessage(b []byte, start int) []byte {
	length := len(b) - start
	if length < 0x80 {
		b[start-1] = byte(length)
		return b
	}
	return slices.Replace(b, start-1, start, binary.AppendUvarint(nil, uint64(length))...)
}
