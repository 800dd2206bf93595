// Package render shows traces to people and to other programs. A renderer knows
// only what the stream tells it: the header, the events and the summary.
package render

import pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"

// A Sink consumes a trace: all its events in order, then its summary. A sink
// that needs the puzzle is made from the one in the trace's header.
type Sink interface {
	Event(*pb.TraceEvent) error
	Summary(*pb.TraceSummary) error
}
