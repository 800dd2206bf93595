package cli

import (
	"cmp"
	"context"
	"io"

	"github.com/alecthomas/kong"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/minecraft"
)

// A buildInput is a Minecraft file or else the text of a request.
type buildInput struct {
	source minecraft.Source
	text   string
}

func (f *sourceFlags) openBuild(streams Streams) (in buildInput, b *backend, err error) {
	if f.isFolder() || f.isMinecraft(streams) {
		in.source, b, err = f.openMinecraft(streams)
	} else {
		in.text, b, err = f.open(streams)
	}
	return in, b, err
}

// openBuild is [puzzleFlags.open] for a build.
func (f *puzzleFlags) openBuild(ctx context.Context, args *kong.Context, streams Streams) (input.Input, *backend, error) {
	if err := refuseFloorFlags(args); err != nil {
		return input.Input{}, nil, err
	}
	opened, b, err := f.Source.openBuild(streams)
	if err != nil {
		return input.Input{}, nil, err
	}
	in, err := f.parseBuild(ctx, streams.Err, opened, b)
	if err != nil {
		b.close()
		return input.Input{}, nil, err
	}
	return in, b, nil
}

func (f *puzzleFlags) parseBuild(ctx context.Context, stderr io.Writer, in buildInput, b *backend) (input.Input, error) {
	if in.source == nil {
		return input.ParseBuild(in.text, f.Source.inputOptions(ctx, b, stderr))
	}
	build, err := f.Source.readBuild(stderr, in.source, f.Request.Area(), f.Request.SafeLevel)
	if err != nil {
		return input.Input{}, err
	}
	return input.FromBuild(build.Request()), nil
}

// solveBuild is [solveCommand.Run] for a build. It does not slow the garbage collector
// down, since the tiles of a world would then pile up in memory.
func (c *solveCommand) solveBuild(ctx context.Context, args *kong.Context, streams Streams) error {
	_, err := c.Flags.kind(args)
	if err := cmp.Or(refuseFloorFlags(args), err); err != nil {
		return usageError{err}
	}
	opened, b, err := c.Flags.Source.openBuild(streams)
	if err != nil {
		return err
	}
	defer b.close()
	if world, ok := opened.source.(*minecraft.World); ok && c.Flags.Request.Area() == nil {
		return c.solveWorld(ctx, streams, world, b)
	}
	in, err := c.Flags.parseBuild(ctx, streams.Err, opened, b)
	if err != nil {
		return err
	}
	return c.solve(ctx, streams, in, b)
}
