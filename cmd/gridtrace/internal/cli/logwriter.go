package cli

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// logDelay is the longest that a log line waits for others.
const logDelay = 5 * time.Millisecond

// A logWriter writes whole lines, many with one system call. On a busy server,
// a call for each line would take a tenth of the time.
type logWriter struct {
	mu    sync.Mutex
	lines *bufio.Writer
	timer *time.Timer
}

func newLogWriter(w io.Writer) *logWriter {
	l := &logWriter{lines: bufio.NewWriterSize(w, 32<<10)}
	l.timer = time.AfterFunc(logDelay, l.flush)
	return l
}

func (l *logWriter) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(line) > l.lines.Available() {
		_ = l.lines.Flush() // the next write returns the error
	}
	if l.lines.Buffered() == 0 {
		l.timer.Reset(logDelay)
	}
	return l.lines.Write(line)
}

func (l *logWriter) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.lines.Flush() // there is nowhere to report a failure to log
}
