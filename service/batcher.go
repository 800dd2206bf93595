package service

import (
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/grid"
)

const (
	maxBatchBytes = 256 << 10
	largestSlab   = 256
)

var verdicts = [...]pb.Verdict{
	grid.Queued:    pb.Verdict_VERDICT_QUEUED,
	grid.Seen:      pb.Verdict_VERDICT_SEEN,
	grid.Wall:      pb.Verdict_VERDICT_WALL,
	grid.TimedOut:  pb.Verdict_VERDICT_TIMED_OUT,
	grid.Burned:    pb.Verdict_VERDICT_BURNED,
	grid.Destroyed: pb.Verdict_VERDICT_DESTROYED,
}

// extras are the fields that only one puzzle's events have.
type extras struct {
	chain, timeLeft, level, cost, tick int
	shape                              pb.Shape
}

// A batcher gathers a trace's events into messages and sends them.
type batcher struct {
	stream grpc.ServerStreamingServer[pb.TraceResponse]
	job    *job
	after  int64
	size   int

	total        int64
	batch        []*pb.TraceEvent
	bytes        int // of batch on the wire
	eventSlab    slab[pb.TraceEvent]
	neighborSlab slab[pb.Neighbor]
}

func (b *batcher) add(e *grid.Event, x extras) error {
	b.total = e.Sequence
	if e.Sequence <= b.after {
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
	m.Cost, m.Tick, m.Layer = int32(x.cost), int32(x.tick), int32(e.Layer)
	if len(e.Neighbors) > 0 {
		m.Neighbors = make([]*pb.Neighbor, len(e.Neighbors))
		for i, n := range e.Neighbors {
			neighbor := b.neighborSlab.next()
			neighbor.Row, neighbor.Col, neighbor.Verdict = int32(n.Cell.Row), int32(n.Cell.Col), verdicts[n.Verdict]
			neighbor.Layer = int32(n.Layer)
			m.Neighbors[i] = neighbor
		}
	}
	b.batch, b.bytes = append(b.batch, m), b.bytes+bytes
	if len(b.batch) == b.size {
		return b.flush()
	}
	return nil
}

func (b *batcher) flush() error {
	if len(b.batch) == 0 {
		return nil
	}
	// A message must not change after Send, so the next batch shares nothing with it.
	message := &pb.TraceResponse{Events: b.batch}
	b.batch, b.bytes = make([]*pb.TraceEvent, 0, len(b.batch)), 0
	if err := b.send(message); err != nil {
		return err
	}
	b.job.call.Events += len(message.GetEvents())
	return nil
}

// send keeps the wait for the reader off the call's clock.
func (b *batcher) send(message *pb.TraceResponse) error {
	b.job.work.Pause()
	if err := b.stream.Send(message); err != nil {
		return err
	}
	b.job.work.Resume()
	return nil
}

// memory bounds what the batches take, with up to some neighbors an event.
func (b *batcher) memory(neighbors int) int64 {
	const (
		eventBytes, neighborBytes               = 160, 72 // as messages, with their places in lists
		encodedEventBytes, encodedNeighborBytes = 40, 14
		leastEncodedNeighbor                    = 8
		unsentBytes                             = 128 << 10 // that a transport takes before Send blocks
	)
	events := int64(b.size)
	// An event that is larger than a batch goes in one of its own.
	listed := min(events*int64(neighbors), maxBatchBytes/leastEncodedNeighbor+int64(neighbors))
	messages := (events+largestSlab)*eventBytes + (listed+largestSlab)*neighborBytes
	encoded := events*encodedEventBytes + listed*encodedNeighborBytes
	// One batch is with the transport and the next waits, each in a buffer of up to twice its size.
	return messages + 4*encoded + unsentBytes
}

// wireSize is within a few bytes of what an event adds to a message.
func wireSize(e *grid.Event, x extras) int {
	field := func(n int) int { return 1 + protowire.SizeVarint(uint64(n)) }
	size := 4 + 2*field(int(e.Sequence)) + field(e.Cell.Row) + field(e.Cell.Col) + field(e.Depth) +
		field(x.chain|x.timeLeft|x.level|x.tick)
	if x.cost != 0 {
		size += field(x.cost)
	}
	if e.Layer != 0 {
		size += (1 + len(e.Neighbors)) * field(e.Layer+1)
	}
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
		s.size = min(max(2*s.size, 16), largestSlab)
		s.free = make([]M, s.size)
	}
	m := &s.free[0]
	s.free = s.free[1:]
	return m
}
