package service

import (
	"context"
	"fmt"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/light"
)

var (
	rulesets = map[pb.Ruleset]light.Ruleset{
		pb.Ruleset_RULESET_UNSPECIFIED:    light.Classic,
		pb.Ruleset_RULESET_CLASSIC:        light.Classic,
		pb.Ruleset_RULESET_MINECRAFT_1_17: light.Minecraft117,
		pb.Ruleset_RULESET_MINECRAFT_1_18: light.Minecraft118,
	}
	shapes = map[pb.Shape]light.Shape{
		pb.Shape_SHAPE_UNSPECIFIED: light.Diamond,
		pb.Shape_SHAPE_DIAMOND:     light.Diamond,
		pb.Shape_SHAPE_SQUARE:      light.Square,
	}
	shapeValues = [...]pb.Shape{light.Diamond: pb.Shape_SHAPE_DIAMOND, light.Square: pb.Shape_SHAPE_SQUARE}
)

func (s *service) SolveLight(ctx context.Context, req *pb.SolveLightRequest) (*pb.SolveLightResponse, error) {
	result, err := solve(ctx, s, req, newLight)
	return result.GetLight(), err
}

type lightPuzzle struct {
	*light.Puzzle
	req *pb.SolveLightRequest
}

func newLight(j *job, req *pb.SolveLightRequest) (puzzle, error) {
	p, err := newFloor(j, req)
	return lightPuzzle{p, req}, err
}

func newFloor(j *job, req *pb.SolveLightRequest) (*light.Puzzle, error) {
	ruleset, known := rulesets[req.GetRuleset()]
	if !known {
		return nil, invalid("ruleset", "unknown value %d", req.GetRuleset())
	}
	lamps := make([]light.Lamp, len(req.GetLamps()))
	for i, l := range req.GetLamps() {
		shape, known := shapes[l.GetShape()]
		if !known {
			return nil, invalid(fmt.Sprintf("lamps[%d].shape", i), "unknown value %d", l.GetShape())
		}
		if l == nil || l.Radius == nil {
			return nil, invalid(fmt.Sprintf("lamps[%d].radius", i), "is missing; a lamp needs a radius of 0 or more")
		}
		lamps[i] = light.Lamp{Cell: cellFrom(l.GetCell()), Shape: shape, Radius: int(l.GetRadius())}
	}
	return light.New(req.GetRows(), light.Options{
		Height: int(req.GetHeight()), Width: int(req.GetWidth()),
		Torches: cellsFrom(req.GetTorches()), Glowstones: cellsFrom(req.GetGlowstones()), Lamps: lamps,
		Ruleset: ruleset, Details: req.GetDetails(),
		Neighbors: j.neighbors, NeighborsAfter: j.neighborsAfter, Limits: j.limits, Budget: j,
		Grid: packedFrom(req.GetGrid()),
	})
}

func (p lightPuzzle) solve(j *job) (*pb.TraceSummary, error) {
	res, err := p.Solve(j.work)
	if err != nil {
		return nil, err
	}
	return &pb.TraceSummary{Result: &pb.TraceSummary_Light{Light: &pb.SolveLightResponse{
		DarkCells: new(int32(res.Dark)), LitCells: new(int32(res.Lit)), Rows: res.Rows,
	}}}, nil
}

func (p lightPuzzle) trace(ctx context.Context, out *batcher) error {
	return p.Trace(ctx, func(e *light.Event) error {
		return out.add(&e.Event, extras{Level: int32(e.Level), Shape: shapeValues[e.Shape]})
	})
}

func (p lightPuzzle) header() *pb.TraceHeader { return header.Light(p.req) }

func (p lightPuzzle) responseBytes() int64 {
	if !p.req.GetDetails() {
		return 0
	}
	return encodedRowBytes(p)
}

func (p lightPuzzle) mostEvents() int64 { return 2 * cellCount(p) } // one of each shape

func (lightPuzzle) mostNeighbors() int { return 8 }
