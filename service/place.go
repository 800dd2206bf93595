package service

import (
	"context"
	"errors"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/light"
)

func (s *service) PlaceLights(ctx context.Context, req *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error) {
	return run(ctx, s, admission.Solving, req, func(j *job) (*pb.PlaceLightsResponse, error) { return placeLights(j, req) })
}

func placeLights(j *job, req *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error) {
	shape, known := shapes[req.GetShape()]
	switch {
	case req.GetFloor() == nil:
		return nil, invalid("floor", "is missing")
	case !known:
		return nil, invalid("shape", "unknown value %d", req.GetShape())
	case req.GetShape() != pb.Shape_SHAPE_UNSPECIFIED && req.Radius == nil:
		return nil, invalid("radius", "is needed beside a shape")
	}
	if err := refuseZero("radius", req.Radius); err != nil {
		return nil, err
	}
	p, err := newFloorToPlaceOn(j, req.GetFloor())
	if err != nil {
		return nil, within("floor", err)
	}
	height, width := p.Size()
	mostSources := int64(height*width+1) / 2
	if err := j.start(p, cellBytes*mostSources); err != nil {
		return nil, err
	}
	res, err := p.Place(j.work, light.PlaceOptions{Shape: shape, Radius: int(req.GetRadius())})
	if err != nil {
		return nil, err
	}
	cells := cellMessages(res.Cells)
	return &pb.PlaceLightsResponse{Count: new(int32(len(cells))), LowerBound: new(int32(res.LowerBound)), Cells: cells}, nil
}

// newFloorToPlaceOn applies the limit for placing before the floor is allocated.
func newFloorToPlaceOn(j *job, req *pb.SolveLightRequest) (*light.Puzzle, error) {
	j.limits.Cells = min(j.limits.Cells, j.limits.PlaceCells)
	p, err := newFloor(j, req)
	if e, ok := errors.AsType[*grid.LimitError](err); ok && e.Limit == grid.LimitCells && e.Max == j.limits.PlaceCells {
		e.Limit = grid.LimitPlaceCells
	}
	return p, err
}
