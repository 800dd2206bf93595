// Package columns converts between a trace's events and its columns, each of
// which holds one field of all events of a batch as little-endian integers.
package columns

import (
	"bytes"
	"encoding/binary"
	"slices"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/grid"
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

// Extras are the fields that only one puzzle's events have.
type Extras struct {
	Chain, TimeLeft, Level, Cost, Tick int32
	Shape                              pb.Shape
}

// A Builder gathers events into one batch after another. The zero value is empty.
type Builder struct {
	first       int64
	count, room int // of events
	columns     [columnCount][]byte
}

// Add appends an event, which must follow the last one. It does not keep e.
func (b *Builder) Add(e *grid.Event, x Extras) {
	if b.count == 0 {
		b.first = e.Sequence
	}
	if b.count == b.room {
		b.grow()
	}
	at := 4 * b.count
	b.count++
	binary.LittleEndian.PutUint64(b.columns[parent][2*at:], uint64(e.Parent))
	b.set(row, at, int32(e.Cell.Row))
	b.set(col, at, int32(e.Cell.Col))
	b.set(depth, at, int32(e.Depth))
	b.set(layer, at, int32(e.Layer))
	b.set(chain, at, x.Chain)
	b.set(timeLeft, at, x.TimeLeft)
	b.set(level, at, x.Level)
	b.set(shape, at, int32(x.Shape))
	b.set(cost, at, x.Cost)
	b.set(tick, at, x.Tick)
	b.set(neighbors, at, int32(len(e.Neighbors)))
	for _, n := range e.Neighbors {
		b.push(neighborRow, int32(n.Cell.Row))
		b.push(neighborCol, int32(n.Cell.Col))
		b.push(neighborLayer, int32(n.Layer))
		b.push(neighborVerdict, int32(n.Verdict)) // the API numbers the verdicts alike
	}
}

// set leaves out zeros, which most columns hold throughout. Take has cleared them.
func (b *Builder) set(column, at int, value int32) {
	if value != 0 {
		binary.LittleEndian.PutUint32(b.columns[column][at:at+4], uint32(value))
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
		if !isZero(values) {
			batch.Values[names[column]] = slices.Clone(values)
			clear(values)
		}
	}
	b.count = 0
	return batch
}

// isZero compares a column with itself, one byte on, which stops at the first difference.
func isZero(values []byte) bool {
	return len(values) == 0 || values[0] == 0 && bytes.Equal(values[1:], values[:len(values)-1])
}
