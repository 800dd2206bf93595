package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/minecraft"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
)

// mapFlags say how to read a flat map, and mean nothing for a build.
var mapFlags = []string{"map", "legend", "layer", "threshold"}

func refuseFloorFlags(args *kong.Context) error {
	return cmp.Or(
		refuseFlags(args, mapFlags, "for a flat map, not a Minecraft build"),
		refuseFlags(args, []string{"ruleset"}, "for a flat floor; for a build in a version before 1.18, give --safe-level 8"),
	)
}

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

// solveBuild is [solveCommand.Run] for a build. It leaves the collector as it is, so that
// the tiles of a world do not pile up.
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

func (c *solveCommand) solveWorld(ctx context.Context, streams Streams, world *minecraft.World, b *backend) error {
	flags := &c.Flags.Request
	if flags.Levels {
		return usagef("--levels needs --box for a world")
	}
	total, progress := puzzle.NewBuildTotal(), newTileProgress(streams.Err)
	old := true // until a tile shows that a later version has saved the world
	var callErr error
	err := world.EachTile(func(tile *minecraft.Build) error {
		old = old && tile.PredatesDarkSpawns()
		req := puzzle.NewBuild(tile.Request())
		req.Apply(flags)
		res, err := req.Solve(ctx, b.client)
		if err != nil {
			callErr = flags.NameFlag(req, err)
			return callErr
		}
		return total.Add(res)
	}, progress.show)
	progress.finish()
	if err != nil {
		return cmp.Or(callErr, c.Flags.Source.blame(err))
	}
	if old {
		c.Flags.Source.suggestSafeLevel(streams.Err, flags.SafeLevel)
	}
	c.Flags.Source.note(streams.Err, unknownBlocksNote(total.GetUnknownBlocks()))
	switch {
	case c.JSON:
		err = render.JSON(streams.Out, total)
	case flags.Details:
		_, err = io.WriteString(streams.Out, total.List())
	default:
		_, err = fmt.Fprintln(streams.Out, total.Number())
	}
	return err
}

// tileProgress counts a world's tiles on a terminal, once they have taken a moment.
type tileProgress struct {
	w     io.Writer
	due   time.Time
	shown bool
}

func newTileProgress(stderr io.Writer) *tileProgress {
	return &tileProgress{w: stderr, due: time.Now().Add(time.Second / 2)}
}

func (p *tileProgress) show(done, total int) {
	if isTerminal(p.w) && time.Now().After(p.due) {
		fmt.Fprintf(p.w, "gridtrace: %d of %d tiles\r", done, total)
		p.shown = true
	}
}

func (p *tileProgress) finish() {
	if p.shown {
		fmt.Fprintln(p.w)
	}
}
