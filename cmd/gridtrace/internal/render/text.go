package render

import (
	"fmt"
	"io"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

var verdictWords = map[pb.Verdict]string{
	pb.Verdict_VERDICT_QUEUED:    "queued",
	pb.Verdict_VERDICT_SEEN:      "seen",
	pb.Verdict_VERDICT_WALL:      "wall",
	pb.Verdict_VERDICT_TIMED_OUT: "timed out",
}

// Text returns a sink that writes a line for each event, then the answer. If the
// puzzle asks for details, it also draws those.
func Text(w io.Writer, header puzzle.Request) Sink {
	return &textSink{w: w, header: header, value: &header.Kind().Value}
}

type textSink struct {
	w      io.Writer
	header puzzle.Request
	value  *puzzle.EventValue
	line   []byte
}

func (t *textSink) Event(e *pb.TraceEvent) error {
	t.line = appendEvent(t.line[:0], e, t.value)
	separator := ": "
	for _, n := range e.GetNeighbors() {
		t.line = fmt.Appendf(t.line, "%s(%d,%d) %s", separator, n.GetRow(), n.GetCol(), verdictWord(n.GetVerdict()))
		separator = ", "
	}
	t.line = append(t.line, '\n')
	_, err := t.w.Write(t.line)
	return err
}

func verdictWord(verdict pb.Verdict) string {
	if word, known := verdictWords[verdict]; known {
		return word
	}
	return fmt.Sprintf("verdict %d", verdict)
}

func appendEvent(line []byte, e *pb.TraceEvent, value *puzzle.EventValue) []byte {
	line = fmt.Appendf(line, "#%d (%d,%d) ", e.GetSequence(), e.GetRow(), e.GetCol())
	if value.Qualifier != nil {
		if word := value.Qualifier(e); word != "" {
			line = append(append(line, word...), ' ')
		}
	}
	line = append(line, value.Name...)
	if e.GetParent() == 0 {
		return fmt.Appendf(line, " %d, root", value.Of(e))
	}
	return fmt.Appendf(line, " %d, depth %d from #%d", value.Of(e), e.GetDepth(), e.GetParent())
}

func (t *textSink) Summary(summary *pb.TraceSummary) error {
	result, err := puzzle.FromSummary(summary)
	if err != nil {
		return err
	}
	return writeAnswer(t.w, t.header, result, t.header.GetDetails())
}

func writeAnswer(w io.Writer, header puzzle.Request, result puzzle.Result, draw bool) error {
	answer := result.Sentence() + "\n"
	if draw {
		answer = puzzle.Explain(header, result)
	}
	_, err := io.WriteString(w, answer)
	return err
}
