package service

import (
	"context"
	"errors"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/light"
)

func (s *service) PlaceLights(ctx context.Context, req *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error) {
	return answer(ctx, s, req, s.placeLights)
}

func (s *service) placeLights(ctx context.Context, req *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error) {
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
	p, err := s.newFloor(req.GetFloor())
	if err != nil {
		return nil, within("floor", err)
	}
	count(ctx, p)
	res, err := p.Place(ctx, light.PlaceOptions{Shape: shape, Radius: int(req.GetRadius())})
	if err != nil {
		return nil, err
	}
	cells := make([]*pb.Cell, len(res.Cells))
	for i, c := range res.Cells {
		cells[i] = cellMessage(c)
	}
	return &pb.PlaceLightsResponse{Count: new(int32(len(cells))), LowerBound: new(int32(res.LowerBound)), Cells: cells}, nil
}

// newFloor applies the limit for placing before the floor is allocated.
func (s *service) newFloor(req *pb.SolveLightRequest) (*light.Puzzle, error) {
	limits := s.limits
	limits.Cells = min(limits.Cells, limits.PlaceCells)
	p, err := newLight(req, false, limits)
	if e, ok := errors.AsType[*grid.LimitError](err); ok && e.Limit == grid.LimitCells && e.Max == limits.PlaceCells {
		e.Limit = grid.LimitPlaceCells
	}
	return p, err
}
