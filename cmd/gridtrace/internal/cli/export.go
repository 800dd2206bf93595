package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/replay"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// An export writes the stream of a trace in one format.
type export struct {
	format      string
	title       string // of a page
	draw        bool   // whether text ends with the answer drawn on the grid
	animate     bool
	speed       float64
	printHeader bool // whether JSON lines start with the header
	progress    *progress
}

// write renders a stream that starts with its header.
func (e *export) write(ctx context.Context, w io.Writer, stream iter.Seq2[*pb.TraceResponse, error]) (err error) {
	out := bufio.NewWriterSize(w, 64<<10)
	var sink render.Sink
	defer func() {
		e.progress.finish()
		if closer, ok := sink.(io.Closer); ok {
			err = cmp.Or(err, closer.Close())
		}
	}()
	for message, err := range stream {
		if err == nil && sink == nil {
			sink, err = e.newSink(ctx, message.GetHeader(), out, w)
		}
		if err != nil {
			return err
		}
		if err := cmp.Or(feed(sink, message), out.Flush()); err != nil {
			return err
		}
		e.progress.add(len(message.GetEvents()))
	}
	return nil
}

func feed(sink render.Sink, message *pb.TraceResponse) error {
	for _, event := range message.GetEvents() {
		if err := sink.Event(event); err != nil {
			return err
		}
	}
	if summary := message.GetSummary(); summary != nil {
		return sink.Summary(summary)
	}
	return nil
}

// newSink returns the format's sink, which writes to out, the buffer before w.
func (e *export) newSink(ctx context.Context, header *pb.TraceHeader, out *bufio.Writer, w io.Writer) (render.Sink, error) {
	p, err := puzzle.FromHeader(header)
	if err != nil {
		return nil, err
	}
	switch e.format {
	case "jsonl":
		if e.printHeader {
			err = render.JSON(out, &pb.TraceResponse{Header: header})
		}
		return render.JSONLines(out), err
	case "posthoc":
		return render.Posthoc(out, p), nil
	case "html":
		return replay.New(out, e.title, p)
	case "text":
		if !e.animate {
			return render.Text(out, p, e.draw), nil
		}
		forbidSuspending()
		terminal := render.Terminal{Size: terminalSize(w), Colour: os.Getenv("NO_COLOR") == "", Speed: e.speed}
		return render.Animate(ctx, out, p, terminal), nil
	default:
		return nil, fmt.Errorf("unknown format %q", e.format)
	}
}
