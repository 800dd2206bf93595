// Package columns converts between a trace's events and its columns, each of
// which holds one field of all events of a batch as little-endian integers.
package columns

import (
	"bytes"
	"encoding/binary"
	"slices"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// The columns. Those before neighborRow have a value for each event, and the rest
// one for each neighbor.
const (
	parent = iota // the only one of 64 bits
	row
	col
	depth
	chain
	timeLeft
	level
	shape
	cost
	tick
	layer
	neighbors
	neighborRow
	neighborCol
	neighborLayer
	neighborVerdict
	columnCount
)

var names = [columnCount]string{
	parent: "parent", row: "row", col: "col", depth: "depth", chain: "chain", timeLeft: "time_left", level: "level",
	shape: "shape", cost: "cost", tick: "tick", layer: "layer", neighbors: "neighbors",
	neighborRow: "neighbors.row", neighborCol: "neighbors.col", neighborLayer: "neighbors.layer", neighborVerdict: "neighbors.verdict",
}

// The most that an event and a neighbor add to a batch.
const (
	EventBytes    = 4 * (neighborRow + 1)
	NeighborBytes = 4 * (columnCount - neighborRow)
)

// A Builder gathers events into one batch after another. The zero value is empty.
type Builder struct {
	first       int64
	count, room int // of events
	columns     [columnCount][]byte
}

// Add appends an event, which must follow the last one. It does not keep e.
func (b *Builder) Add(e *pb.TraceEvent) {
	if b.count == 0 {
		b.first = e.GetSequence()
	}
	if b.count == b.room {
		b.grow()
	}
	binary.LittleEndian.PutUint64(b.columns[parent][8*b.count:], uint64(e.GetParent()))
	b.set(row, e.GetRow())
	b.set(col, e.GetCol())
	b.set(depth, e.GetDepth())
	b.set(chain, e.GetChain())
	b.set(timeLeft, e.GetTimeLeft())
	b.set(level, e.GetLevel())
	b.set(shape, int32(e.GetShape()))
	b.set(cost, e.GetCost())
	b.set(tick, e.GetTick())
	b.set(layer, e.GetLayer())
	b.set(neighbors, int32(len(e.GetNeighbors())))
	for _, n := range e.GetNeighbors() {
		b.push(neighborRow, n.GetRow())
		b.push(neighborCol, n.GetCol())
		b.push(neighborLayer, n.GetLayer())
		b.push(neighborVerdict, int32(n.GetVerdict()))
	}
	b.count++
}

// set leaves out zeros, which most columns hold throughout. Take has cleared them.
func (b *Builder) set(column int, value int32) {
	if value != 0 {
		binary.LittleEndian.PutUint32(b.columns[column][4*b.count:], uint32(value))
	}
}

func (b *Builder) push(column int, value int32) {
	b.columns[column] = binary.LittleEndian.AppendUint32(b.columns[column], uint32(value))
}

func (b *Builder) grow() {
	b.room = max(2*b.room, 16)
	for column := range neighborRow {
		larger := make([]byte, b.room*valueBytes(column))
		copy(larger, b.columns[column])
		b.columns[column] = larger
	}
}

func valueBytes(column int) int {
	if column == parent {
		return 8
	}
	return 4
}

// Take returns the batch, which shares nothing with b, and starts the next. It
// leaves out the columns that are all zero.
func (b *Builder) Take() *pb.TraceColumns {
	batch := &pb.TraceColumns{FirstSequence: b.first, Count: int32(b.count), Values: map[string][]byte{}}
	for column, values := range b.columns {
		if column < neighborRow {
			values = values[:b.count*valueBytes(column)]
		} else {
			b.columns[column] = values[:0]
		}
		if bytes.Count(values, []byte{0}) < len(values) {
			batch.Values[names[column]] = slices.Clone(values)
			clear(values)
		}
	}
	b.count = 0
	return batch
}
