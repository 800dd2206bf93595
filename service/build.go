package service

import (
	"cmp"
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/build"
)

// positionBytes is what a position takes in a response's list, as a message and
// encoded.
const positionBytes = 128

func (s *service) SolveBuild(ctx context.Context, req *pb.SolveBuildRequest) (*pb.SolveBuildResponse, error) {
	result, err := solve(ctx, s, req, newBuild)
	return result.GetBuild(), err
}

type buildPuzzle struct {
	*build.Puzzle
	req *pb.SolveBuildRequest
}

func newBuild(j *job, req *pb.SolveBuildRequest) (puzzle, error) { return readBuild(j, req) }

func readBuild(j *job, req *pb.SolveBuildRequest) (buildPuzzle, error) {
	if err := cmp.Or(refuseIncomplete("box", req.GetBox()), refuseZero("safe_level", req.SafeLevel)); err != nil {
		return buildPuzzle{}, err
	}
	opts := build.Options{
		SafeLevel: int(req.GetSafeLevel()), Details: req.GetDetails(), Levels: req.GetLevels(),
		Neighbors: j.neighbors, NeighborsAfter: j.neighborsAfter, Limits: j.limits, Budget: j,
	}
	if req.GetArea() != nil {
		if err := refuseIncomplete("area", req.GetArea()); err != nil {
			return buildPuzzle{}, err
		}
		opts.Area = new(boxFrom(req.GetArea()))
	}
	p, err := build.New(build.Blocks{Box: boxFrom(req.GetBox()), Palette: req.GetPalette(), Indexes: req.GetBlocks()}, opts)
	return buildPuzzle{p, req}, err
}

func (p buildPuzzle) solve(j *job) (*pb.TraceSummary, error) {
	res, err := p.Solve(j.work)
	if err != nil {
		return nil, err
	}
	if err := j.add(positionBytes*int64(len(res.Dark)) + 2*int64(len(res.Levels))); err != nil {
		return nil, err
	}
	return &pb.TraceSummary{Result: &pb.TraceSummary_Build{Build: &pb.SolveBuildResponse{
		Spots: new(int32(res.Spots)), DarkSpots: new(int32(res.DarkSpots)),
		Dark: positionMessages(res.Dark), Levels: res.Levels, UnknownBlocks: p.UnknownBlocks(),
	}}}, nil
}

func (p buildPuzzle) trace(ctx context.Context, out *batcher) error {
	return p.Trace(ctx, func(e *build.Event) error { return out.add(&e.Event, extras{Level: int32(e.Level)}) })
}

func (p buildPuzzle) header() *pb.TraceHeader { return header.Build(p.req) }

// responseBytes is for the unknown names. solve asks for the other lists once it
// knows their size.
func (p buildPuzzle) responseBytes() int64 {
	const stringBytes = 24
	var bytes int64
	for _, name := range p.UnknownBlocks() {
		bytes += 2 * (stringBytes + int64(len(name)))
	}
	return bytes
}

func (p buildPuzzle) mostEvents() int64 { return int64(len(p.req.GetBlocks())) }

func (buildPuzzle) mostNeighbors() int { return 6 }

// refuseIncomplete refuses a box that lacks a corner, which would read as 0,0,0.
func refuseIncomplete(field string, box *pb.Box) error {
	switch {
	case box == nil:
		return invalid(field, "is missing")
	case box.GetMin() == nil:
		return invalid(field+".min", "is missing")
	case box.GetMax() == nil:
		return invalid(field+".max", "is missing")
	}
	return nil
}

func boxFrom(box *pb.Box) build.Box {
	position := func(p *pb.Position) build.Position {
		return build.Position{X: int(p.GetX()), Y: int(p.GetY()), Z: int(p.GetZ())}
	}
	return build.Box{Min: position(box.GetMin()), Max: position(box.GetMax())}
}

func positionMessages(positions []build.Position) []*pb.Position {
	list, messages, numbers := make([]*pb.Position, len(positions)), make([]pb.Position, len(positions)), make([][3]int32, len(positions))
	for i, p := range positions {
		numbers[i] = [3]int32{int32(p.X), int32(p.Y), int32(p.Z)}
		list[i] = &messages[i]
		list[i].X, list[i].Y, list[i].Z = &numbers[i][0], &numbers[i][1], &numbers[i][2]
	}
	return list
}
