package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/replay"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/client"
)

var formatsBySuffix = map[string]string{".html": "html", ".htm": "html", ".jsonl": "jsonl", render.PosthocSuffix: "posthoc"}

type traceCommand struct {
	Flags     puzzleFlags `embed:""`
	Format    *string     `enum:"text,jsonl,html,posthoc" help:"One of ${enum}. By default the ending of --output decides, or else text."`
	Output    string      `help:"Write to this file." placeholder:"FILE" short:"o"`
	Neighbors *bool       `help:"Say why each neighbor was queued or dropped; on by default for html." negatable:""`
	Animate   bool        `help:"Text, on a terminal: play the search on the grid."`
	Speed     float64     `default:"15" help:"Events a second for --animate."`
	Title     string      `help:"HTML: the page's title, in place of the input's name." placeholder:"TEXT"`
	Open      bool        `help:"HTML: open the file in a browser."`
}

func (*traceCommand) Help() string {
	return `Examples:

	gridtrace trace chain examples/chain.txt --neighbors
	gridtrace trace light --map examples/house.map --animate
	gridtrace trace maze examples/maze.txt --case 3 -o maze.html --open`
}

func (c *traceCommand) format() string {
	if c.Format != nil {
		return *c.Format
	}
	for suffix, format := range formatsBySuffix {
		if strings.HasSuffix(c.Output, suffix) {
			return format
		}
	}
	return "text"
}

func (c *traceCommand) check(streams Streams) error {
	if c.Output == "-" {
		c.Output = ""
	}
	switch format := c.format(); {
	case sameFile(c.Output, c.Flags.Source.File):
		return usagef("--output would replace the input")
	case format == "text" && c.Format == nil && strings.HasSuffix(c.Output, ".json"):
		return usagef("end the file's name in .jsonl for JSON lines or in %s for Posthoc, or give --format", render.PosthocSuffix)
	case format == "posthoc" && c.Output != "" && !strings.HasSuffix(c.Output, render.PosthocSuffix):
		return usagef("Posthoc only opens files whose name ends in %s", render.PosthocSuffix)
	case format == "html" && c.Output == "" && (c.Open || isTerminal(streams.Out)):
		return usagef("name the page's file with --output")
	case format != "html" && (c.Open || c.Title != ""):
		return usagef("--open and --title are for --format html")
	case c.Animate && (format != "text" || c.Output != ""):
		return usagef("--animate is for text on a terminal")
	case !(c.Speed >= 0.01):
		return usagef("--speed must be 0.01 or more")
	}
	c.Animate = c.Animate && isTerminal(streams.Out) // a pipe gets the plain lines
	return nil
}

func (c *traceCommand) Run(ctx context.Context, streams Streams) error {
	if err := c.check(streams); err != nil {
		return err
	}
	source, solver, err := c.Flags.open(streams)
	if err != nil {
		return err
	}
	defer solver.Close()
	req, err := c.request(source)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	if c.Output == "" {
		return c.export(ctx, solver, req, streams.Out, newProgress(streams, false))
	}
	err = writeFile(c.Output, func(file io.Writer) error {
		return c.export(ctx, solver, req, file, newProgress(streams, true))
	})
	if err == nil && c.Open && openInBrowser(c.Output) != nil {
		fmt.Fprintf(streams.Err, "gridtrace: no browser could be started; open %q yourself\n", c.Output)
	}
	return err
}

func (c *traceCommand) request(source input.Source) (*pb.TraceRequest, error) {
	cases, err := c.Flags.cases(source)
	if err != nil {
		return nil, err
	}
	if len(cases) != 1 {
		return nil, usagef("the text has %d mazes, and a trace shows one; pick it with --case", len(cases))
	}
	req, format := cases[0], c.format()
	if format == "html" || c.Animate {
		req.Neighbors, *details(req) = true, true
	}
	if c.Neighbors != nil {
		req.Neighbors = *c.Neighbors
	}
	if req.GetAfterSequence() != 0 && (format == "html" || format == "posthoc") {
		return nil, usagef("--format %s needs the whole trace; remove after_sequence from the request", format)
	}
	return req, nil
}

func (c *traceCommand) export(ctx context.Context, solver client.Solver, req *pb.TraceRequest, w io.Writer, progress *progress) (err error) {
	out := bufio.NewWriterSize(w, 64<<10)
	var sink render.Sink
	defer func() {
		progress.finish()
		if closer, ok := sink.(io.Closer); ok {
			err = cmp.Or(err, closer.Close())
		}
	}()
	return solver.Trace(ctx, req, func(message *pb.TraceResponse) (err error) {
		if sink == nil { // only now is the request known to be valid
			if sink, err = c.newSink(ctx, req, out, w); err != nil {
				return err
			}
		}
		for _, e := range message.GetEvents() {
			if err := sink.Event(e); err != nil {
				return err
			}
		}
		progress.add(len(message.GetEvents()))
		if summary := message.GetSummary(); summary != nil {
			err = sink.Summary(summary)
		}
		return cmp.Or(err, out.Flush())
	})
}

func (c *traceCommand) newSink(ctx context.Context, req *pb.TraceRequest, out *bufio.Writer, w io.Writer) (render.Sink, error) {
	switch format := c.format(); {
	case format == "jsonl":
		return render.JSONLines(out), nil
	case format == "posthoc":
		return render.Posthoc(out), nil
	case !*details(req):
		return render.Text(out, nil), nil
	}
	scene, err := render.NewScene(req)
	switch {
	case err != nil:
		return nil, err
	case c.format() == "html":
		return replay.New(out, c.title(), c.Flags.Puzzle, scene)
	case c.Animate:
		forbidSuspending()
		terminal := render.Terminal{Size: terminalSize(w), Colour: os.Getenv("NO_COLOR") == "", Speed: c.Speed}
		return render.Animate(ctx, out, scene, terminal), nil
	}
	return render.Text(out, scene), nil
}

func (c *traceCommand) title() string {
	name := c.Flags.Puzzle
	if !c.Flags.Source.fromStdin() {
		name = filepath.Base(c.Flags.Source.File)
	}
	if c.Flags.Case != nil {
		name += fmt.Sprintf(", case %d", *c.Flags.Case)
	}
	return cmp.Or(c.Title, name)
}
