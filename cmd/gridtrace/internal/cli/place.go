package cli

import (
	"context"
	"io"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

var shapes = map[string]pb.Shape{"diamond": pb.Shape_SHAPE_DIAMOND, "square": pb.Shape_SHAPE_SQUARE}

type placeCommand struct {
	Source sourceFlags `embed:""`
	Radius *int32      `help:"Place lamps of this radius instead of torches." placeholder:"N"`
	Shape  *string     `enum:"diamond,square" help:"The lamps' shape (${enum})."`
	JSON   bool        `help:"Print the response as JSON."`
}

func (*placeCommand) Help() string {
	return `Reads a floor as "solve light" does, and prints how many more sources light all of it, a count that no placement can beat, and the floor with the new sources.

Examples:

	gridtrace place --map examples/house.map
	echo '64 0 0' | gridtrace place --ruleset minecraft-1.18 --json`
}

func (c *placeCommand) Run(ctx context.Context, streams Streams) error {
	source, solver, err := c.Source.open(streams, pb.Puzzle_PUZZLE_LIGHT)
	if err != nil {
		return err
	}
	defer solver.Close()
	req, err := source.Placement()
	if err != nil {
		return suggestMap(source, err)
	}
	c.Source.setRuleset(req.GetFloor())
	if c.Radius != nil {
		req.Radius = c.Radius
	}
	if c.Shape != nil {
		req.Shape = shapes[*c.Shape]
	}
	res, err := solver.PlaceLights(ctx, req)
	if err != nil {
		return err
	}
	if c.JSON {
		return render.JSON(streams.Out, res)
	}
	scene, err := render.NewScene(&pb.TraceRequest{Puzzle: &pb.TraceRequest_Light{Light: req.GetFloor()}})
	if err == nil {
		_, err = io.WriteString(streams.Out, scene.ExplainPlacement(res))
	}
	return err
}
