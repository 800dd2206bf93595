package service

import (
	"google.golang.org/protobuf/encoding/protowire"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/columns"
	"github.com/gridtrace/gridtrace/solver/grid"
)

const largestSlab = 256

// A batch gathers events in one of the two encodings.
type batch interface {
	// wireSize is about what an event adds to the message.
	wireSize(*grid.Event, extras) int
	add(*grid.Event, extras)
	// take returns the message, and starts anew. A message must not change after
	// it is sent, so the next one shares nothing with it.
	take() *pb.TraceResponse
	// memory bounds what the batch takes, and what its message takes encoded, with
	// up to some neighbors an event.
	memory(events, neighbors int64) (held, encoded int64)
}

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

// fillEvent sets all fields of m but its neighbors.
func fillEvent(m *pb.TraceEvent, e *grid.Event, x extras) {
	m.Sequence, m.Row, m.Col, m.Parent, m.Depth = e.Sequence, int32(e.Cell.Row), int32(e.Cell.Col), e.Parent, int32(e.Depth)
	m.Chain, m.TimeLeft, m.Level, m.Shape = int32(x.chain), int32(x.timeLeft), int32(x.level), x.shape
	m.Cost, m.Tick, m.Layer = int32(x.cost), int32(x.tick), int32(e.Layer)
}

func fillNeighbor(m *pb.Neighbor, n grid.Neighbor) {
	m.Row, m.Col, m.Layer, m.Verdict = int32(n.Cell.Row), int32(n.Cell.Col), int32(n.Layer), verdicts[n.Verdict]
}

// What an event and a neighbor take as messages, with their places in lists.
const eventBytes, neighborBytes = 160, 72

// mostListed bounds the neighbors in a batch, each of which takes at least some
// bytes on the wire. An event that is larger than a batch goes in one of its own.
func mostListed(events, neighbors, leastBytes int64) int64 {
	return min(events*neighbors, maxBatchBytes/leastBytes+neighbors)
}

// An eventBatch has a message for each event.
type eventBatch struct {
	events       []*pb.TraceEvent
	eventSlab    slab[pb.TraceEvent]
	neighborSlab slab[pb.Neighbor]
}

func (b *eventBatch) add(e *grid.Event, x extras) {
	m := b.eventSlab.next()
	fillEvent(m, e, x)
	if len(e.Neighbors) > 0 {
		m.Neighbors = make([]*pb.Neighbor, len(e.Neighbors))
		for i, n := range e.Neighbors {
			m.Neighbors[i] = b.neighborSlab.next()
			fillNeighbor(m.Neighbors[i], n)
		}
	}
	b.events = append(b.events, m)
}

func (b *eventBatch) take() *pb.TraceResponse {
	message := &pb.TraceResponse{Events: b.events}
	b.events = make([]*pb.TraceEvent, 0, len(b.events))
	return message
}

func (*eventBatch) memory(events, neighbors int64) (held, encoded int64) {
	const mostEncodedEvent, leastEncodedNeighbor, mostEncodedNeighbor = 40, 8, 14
	listed := mostListed(events, neighbors, leastEncodedNeighbor)
	return (events+largestSlab)*eventBytes + (listed+largestSlab)*neighborBytes, events*mostEncodedEvent + listed*mostEncodedNeighbor
}

func (*eventBatch) wireSize(e *grid.Event, x extras) int {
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

// A columnBatch has a column for each field.
type columnBatch struct {
	builder   columns.Builder
	event     pb.TraceEvent // is filled anew for each event
	neighbors []*pb.Neighbor
}

func (b *columnBatch) add(e *grid.Event, x extras) {
	fillEvent(&b.event, e, x)
	for i, n := range e.Neighbors {
		if i == len(b.neighbors) {
			b.neighbors = append(b.neighbors, new(pb.Neighbor))
		}
		fillNeighbor(b.neighbors[i], n)
	}
	b.event.Neighbors = b.neighbors[:len(e.Neighbors)]
	b.builder.Add(&b.event)
}

func (b *columnBatch) take() *pb.TraceResponse { return &pb.TraceResponse{Columns: b.builder.Take()} }

func (*columnBatch) memory(events, neighbors int64) (held, encoded int64) {
	const copies = 3 // the builder's, with room to grow, and the message's
	encoded = events*columns.EventBytes + mostListed(events, neighbors, columns.NeighborBytes)*columns.NeighborBytes + 1<<10
	return copies*encoded + neighbors*neighborBytes, encoded
}

func (*columnBatch) wireSize(e *grid.Event, _ extras) int {
	return columns.EventBytes + len(e.Neighbors)*columns.NeighborBytes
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
