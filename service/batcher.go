package service

import (
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/internal/usage"
	"github.com/gridtrace/gridtrace/solver/grid"
)

const (
	maxBatchBytes = 256 << 10
	// skipsPerTurn is how many events a resumed trace skips before others may compute.
	skipsPerTurn = 1 << 13
)

var verdicts = [...]pb.Verdict{
	grid.Queued:   pb.Verdict_VERDICT_QUEUED,
	grid.Seen:     pb.Verdict_VERDICT_SEEN,
	grid.Wall:     pb.Verdict_VERDICT_WALL,
	grid.TimedOut: pb.Verdict_VERDICT_TIMED_OUT,
}

// extras are the fields that only one puzzle's events have.
type extras struct {
	chain, timeLeft, level int
	shape                  pb.Shape
}

// A batcher gathers a trace's events into messages and sends them.
type batcher struct {
	stream    grpc.ServerStreamingServer[pb.TraceResponse]
	clock     *clock
	tally     *usage.Tally
	after     int64
	size      int
	neighbors bool

	total        int64
	batch        []*pb.TraceEvent
	bytes        int // of batch on the wire
	eventSlab    slab[pb.TraceEvent]
	neighborSlab slab[pb.Neighbor]
}

func (b *batcher) add(e *grid.Event, x extras) error {
	if b.total = e.Sequence; e.Sequence <= b.after {
		if e.Sequence%skipsPerTurn == 0 {
			b.clock.pause()
			b.clock.resume()
		}
		return nil
	}
	bytes := wireSize(e, x)
	if b.bytes+bytes > maxBatchBytes {
		if err := b.flush(); err != nil {
			return err
		}
	}
	m := b.eventSlab.next()
	m.Sequence, m.Row, m.Col, m.Parent, m.Depth = e.Sequence, int32(e.Cell.Row), int32(e.Cell.Col), e.Parent, int32(e.Depth)
	m.Chain, m.TimeLeft, m.Level, m.Shape = int32(x.chain), int32(x.timeLeft), int32(x.level), x.shape
	if len(e.Neighbors) > 0 {
		m.Neighbors = make([]*pb.Neighbor, len(e.Neighbors))
		for i, n := range e.Neighbors {
			neighbor := b.neighborSlab.next()
			neighbor.Row, neighbor.Col, neighbor.Verdict = int32(n.Cell.Row), int32(n.Cell.Col), verdicts[n.Verdict]
			m.Neighbors[i] = neighbor
		}
	}
	if b.batch, b.bytes = append(b.batch, m), b.bytes+bytes; len(b.batch) == b.size {
		return b.flush()
	}
	return nil
}

// finish sends the last events, unless the search has failed with err.
func (b *batcher) finish(err error) error {
	if err != nil {
		return err
	}
	return b.flush()
}

func (b *batcher) flush() error {
	if len(b.batch) == 0 {
		return nil
	}
	// A message must not change after Send, so the next batch shares nothing with it.
	message := &pb.TraceResponse{Events: b.batch}
	b.batch, b.bytes = make([]*pb.TraceEvent, 0, len(b.batch)), 0
	b.clock.pause()
	if err := b.stream.Send(message); err != nil {
		return err
	}
	b.tally.Events += len(message.GetEvents())
	b.clock.resume()
	return nil
}

// wireSize is within a few bytes of what an event adds to a message.
func wireSize(e *grid.Event, x extras) int {
	field := func(n int) int { return 1 + protowire.SizeVarint(uint64(n)) }
	size := 4 + 2*field(int(e.Sequence)) + field(e.Cell.Row) + field(e.Cell.Col) + field(e.Depth) +
		field(x.chain|x.timeLeft|x.level)
	for _, n := range e.Neighbors {
		size += 4 + field(n.Cell.Row) + field(n.Cell.Col)
	}
	return size
}

// A slab hands out new messages, allocating many at a time.
type slab[M any] struct {
	free []M
	size int
}

func (s *slab[M]) next() *M {
	if len(s.free) == 0 {
		s.size = min(max(2*s.size, 16), 256)
		s.free = make([]M, s.size)
	}
	m := &s.free[0]
	s.free = s.free[1:]
	return m
}
