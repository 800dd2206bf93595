package cli

import (
	"cmp"
	"context"
	"io"
	"math"
	"os"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/remote"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/server"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// sourceFlags say where a puzzle comes from and who solves it.
type sourceFlags struct {
	File string `arg:"" help:"Judge text, JSON requests, a Minecraft file or world, or a map: text, CSV, an array, MovingAI, Tiled or a picture. None or - means standard input." optional:""`

	readingFlags `embed:""`

	Remote remote.Flags `embed:"" group:"Calling a server"`
	Limits limitFlags   `embed:"" group:"Limits in-process"`

	begun io.Reader // all of an input that cannot be read twice, once its start has been looked at
}

// readingFlags say how a file is read.
type readingFlags struct {
	Map       bool         `help:"Read bare rows, with no header, even if they could be judge text."`
	Legend    input.Legend `help:"What the map's symbols mean, as in wall=1,floor=0. A symbol may also be space, empty or other." placeholder:"MEANING=SYMBOL"`
	Layer     string       `help:"The layer of a Tiled map to read." placeholder:"NAME"`
	Threshold *int         `help:"The least brightness, of 255, that is floor in a picture, in place of 128 (PGM: 206)." placeholder:"N"`
	Quiet     bool         `help:"Print no notes on how the input was read."`
}

func (f *sourceFlags) fromStdin() bool { return f.File == "" || f.File == "-" }

// open returns the text of the input and the backend that is to solve it.
func (f *sourceFlags) open(streams Streams) (string, *backend, error) {
	if err := f.validate(); err != nil {
		return "", nil, err
	}
	if f.Threshold != nil && (*f.Threshold < 0 || *f.Threshold > 255) {
		return "", nil, usagef("--threshold must be from 0 to 255, not %d", *f.Threshold)
	}
	text, err := f.read(streams)
	if err != nil {
		return "", nil, asUsage(err)
	}
	b, err := f.connect()
	return text, b, err
}

func (f *sourceFlags) validate() error {
	config := server.DefaultConfig()
	f.Limits.apply(&config)
	return asUsage(cmp.Or(config.Validate(), f.Remote.Validate()))
}

func (f *sourceFlags) connect() (*backend, error) {
	if f.Remote.Addr == "" {
		return localBackend(&f.Limits), nil
	}
	b, err := remoteBackend(&f.Remote)
	return b, asUsage(err)
}

func (f *sourceFlags) read(streams Streams) (string, error) {
	if f.fromStdin() || f.begun != nil {
		return input.Read(cmp.Or(f.begun, streams.In), f.Limits.MaxRequestBytes)
	}
	file, err := os.Open(f.File)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return input.Read(file, f.Limits.MaxRequestBytes)
}

func (f *sourceFlags) inputOptions(ctx context.Context, b *backend, stderr io.Writer) input.Options {
	opts := input.Options{
		Map: f.Map, Limits: f.Limits.limits(), FileLimits: f.Limits.limits(),
		Legend: f.Legend, Layer: f.Layer, Threshold: f.Threshold,
		Note: func(note string) { f.note(stderr, note) },
	}
	if f.Remote.Addr != "" { // the server applies its own limits
		opts.Limits = grid.Limits{Cells: math.MaxInt, Side: math.MaxInt, Listed: math.MaxInt}
		opts.OverLimit = func(req *pb.SolveTextRequest) error { return b.overLimit(ctx, req) }
	}
	return opts
}
