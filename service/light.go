package service

import (
	"context"
	"fmt"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/grid"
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
	return answer(ctx, s, req, func(ctx context.Context, req *pb.SolveLightRequest) (*pb.SolveLightResponse, error) {
		p, err := newLight(req, false, s.limits)
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		return solveLight(ctx, p)
	})
}

func (s *service) traceLight(ctx context.Context, req *pb.SolveLightRequest, out *batcher) (*pb.TraceSummary, error) {
	p, err := newLight(req, out.neighbors, s.limits)
	if err != nil {
		return nil, within("light", err)
	}
	count(ctx, p)
	err = p.Trace(ctx, func(e *light.Event) error {
		return out.add(&e.Event, extras{level: e.Level, shape: shapeValues[e.Shape]})
	})
	if err := out.finish(err); err != nil {
		return nil, err
	}
	res, err := solveLight(ctx, p)
	return &pb.TraceSummary{Result: &pb.TraceSummary_Light{Light: res}}, err
}

func newLight(req *pb.SolveLightRequest, neighbors bool, limits grid.Limits) (*light.Puzzle, error) {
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
		Ruleset: ruleset, Details: req.GetDetails(), Neighbors: neighbors, Limits: limits,
	})
}

func solveLight(ctx context.Context, p *light.Puzzle) (*pb.SolveLightResponse, error) {
	res, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	return &pb.SolveLightResponse{DarkCells: new(int32(res.Dark)), LitCells: new(int32(res.Lit)), Rows: res.Rows}, nil
}
