// Package logbuffer keeps a log from holding up the program that writes it.
//
// Lines go to a buffer of bounded size, and a goroutine writes many of them with
// one system call. When nobody reads the log, or writing fails, lines are dropped
// and counted, and the log goes on as soon as it can.
package logbuffer

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	capacity = 1 << 20
	// delay is how long a line waits for others. On a busy server, a system call
	// for each line would take a tenth of the time.
	delay = 5 * time.Millisecond
	// closeTimeout is how long Close waits for a reader.
	closeTimeout = 500 * time.Millisecond
)

// A Writer takes whole lines, and never blocks or fails.
type Writer struct {
	out     io.Writer
	dropped atomic.Int64
	torn    bool // whether the last write ended within a line

	mu      sync.Mutex
	lines   []byte
	written chan struct{} // signals that there are lines
	closing chan struct{}
	closed  chan struct{}
}

// New returns a writer to out, which must be closed.
func New(out io.Writer) *Writer {
	w := &Writer{out: out, written: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go w.run()
	return w
}

// Write adds a line to the buffer, or drops it if that is full.
func (w *Writer) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.lines)+len(line) > capacity {
		w.dropped.Add(1)
		return len(line), nil
	}
	if len(w.lines) == 0 {
		select {
		case w.written <- struct{}{}:
		default:
		}
	}
	w.lines = append(w.lines, line...)
	return len(line), nil
}

// Dropped returns the number of lines that were lost.
func (w *Writer) Dropped() int64 { return w.dropped.Load() }

// Close writes the last lines, unless that would take long.
func (w *Writer) Close() {
	close(w.closing)
	select {
	case <-w.closed:
	case <-time.After(closeTimeout):
	}
}

func (w *Writer) run() {
	defer close(w.closed)
	var spare []byte
	for {
		select {
		case <-w.written:
			time.Sleep(delay)
			spare = w.flush(spare)
		case <-w.closing:
			w.flush(spare)
			return
		}
	}
}

// flush swaps the buffer for spare, writes it, and returns it for reuse.
func (w *Writer) flush(spare []byte) []byte {
	w.mu.Lock()
	lines := w.lines
	w.lines = spare[:0]
	w.mu.Unlock()
	if len(lines) == 0 {
		return lines
	}
	if w.torn { // end that line, or the next would be lost with it
		n, _ := io.WriteString(w.out, "\n") // the write below meets the same error
		w.torn = n == 0
	}
	n, err := w.out.Write(lines)
	if err != nil {
		w.dropped.Add(int64(bytes.Count(lines[n:], []byte("\n"))))
	}
	if n > 0 {
		w.torn = lines[n-1] != '\n'
	}
	return lines
}
