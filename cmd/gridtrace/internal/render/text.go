package render

import (
	"fmt"
	"io"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

var verdictWords = map[pb.Verdict]string{
	pb.Verdict_VERDICT_QUEUED:    "queued",
	pb.Verdict_VERDICT_SEEN:      "seen",
	pb.Verdict_VERDICT_WALL:      "wall",
	pb.Verdict_VERDICT_TIMED_OUT: "timed out",
}

// Text returns a sink that writes a line for each event, then the answer. With
// a scene, it also explains the answer's details.
func Text(w io.Writer, scene Scene) Sink { return &textSink{w: w, scene: scene} }

type textSink struct {
	w     io.Writer
	scene Scene
	line  []byte
}

func (t *textSink) Event(e *pb.TraceEvent) error {
	t.line = appendEvent(t.line[:0], e)
	separator := ": "
	for _, n := range e.GetNeighbors() {
		t.line = fmt.Appendf(t.line, "%s(%d,%d) %s", separator, n.GetRow(), n.GetCol(), verdictWords[n.GetVerdict()])
		separator = ", "
	}
	t.line = append(t.line, '\n')
	_, err := t.w.Write(t.line)
	return err
}

func appendEvent(line []byte, e *pb.TraceEvent) []byte {
	measure := "time left"
	switch {
	case e.GetChain() > 0:
		measure = "chain"
	case e.GetShape() == pb.Shape_SHAPE_DIAMOND:
		measure = "diamond level"
	case e.GetShape() == pb.Shape_SHAPE_SQUARE:
		measure = "square level"
	}
	line = fmt.Appendf(line, "#%d (%d,%d) %s %d, ", e.GetSequence(), e.GetRow(), e.GetCol(), measure, Value(e))
	if e.GetParent() == 0 {
		return append(line, "root"...)
	}
	return fmt.Appendf(line, "depth %d from #%d", e.GetDepth(), e.GetParent())
}

func (t *textSink) Summary(summary *pb.TraceSummary) error {
	answer := Answer(summary) + "\n"
	if t.scene != nil {
		answer = t.scene.Explain(summary)
	}
	_, err := io.WriteString(t.w, answer)
	return err
}
