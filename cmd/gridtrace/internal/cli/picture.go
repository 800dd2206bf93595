package cli

import (
	"bufio"
	"cmp"
	"context"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/picture"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
)

var errPictureOnTerminal = usagef("a picture cannot be written to a terminal; name its file with --output")

func isPicture(format string) bool { return format == "png" || format == "gif" }

// writePicture runs the trace once for its final state. A GIF then needs it again,
// since its pace, its colours and its layers depend on how the trace ends.
func (e *export) writePicture(ctx context.Context, out *bufio.Writer) error {
	neighbors := e.request.GetNeighbors()
	e.request.Neighbors = false
	var drawing *picture.Drawing
	err := e.play(ctx, out, func(header puzzle.Request) (render.Sink, error) {
		drawing = picture.New(header, e.title)
		return drawing, nil
	})
	if err != nil {
		return err
	}
	if e.format == "png" {
		return cmp.Or(drawing.PNG(out), out.Flush())
	}
	e.request.Neighbors = neighbors || !e.choseNeighbors && drawing.ShowsNeighbors()
	e.progress.events = 0
	return e.play(ctx, out, func(puzzle.Request) (render.Sink, error) { return drawing.GIF(out, e.speed), nil })
}
