package render

import (
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// A prioritySink writes a Posthoc trace of a search by cost or tick. There the
// children of different parents come mixed, so a node is held back until the
// search has gone too far for it to get another child.
type prioritySink struct {
	*posthocWriter
	priority *puzzle.Priority
	waiting  []expansion // with consecutive sequences
}

type expansion struct {
	node     *pb.TraceEvent
	children []*pb.TraceEvent
}

func (p *prioritySink) Event(e *pb.TraceEvent) error {
	for len(p.waiting) > 0 && int64(p.priority.Of(e)-p.priority.Of(p.waiting[0].node)) > p.priority.MaxRise {
		p.writeFirst()
	}
	p.waiting = append(p.waiting, expansion{node: e})
	if i := e.GetParent() - p.waiting[0].node.GetSequence(); i >= 0 && i < int64(len(p.waiting)) {
		p.waiting[i].children = append(p.waiting[i].children, e)
	}
	p.last = e
	return p.err
}

func (p *prioritySink) writeFirst() {
	first := p.waiting[0]
	if first.node.GetParent() == 0 {
		p.write("source", first.node)
	}
	p.write("expanding", first.node)
	for _, child := range first.children {
		p.write("generating", child)
	}
	p.write("closing", first.node)
	p.waiting = p.waiting[1:]
}

func (p *prioritySink) Summary(summary *pb.TraceSummary) error {
	for len(p.waiting) > 0 {
		p.writeFirst()
	}
	return p.finish(summary)
}
