package service

import (
	"context"
	"fmt"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/solver/build"
)

var mounts = map[pb.Mount]build.Mount{
	pb.Mount_MOUNT_UNSPECIFIED: build.Anywhere,
	pb.Mount_MOUNT_FLOOR:       build.Floor,
	pb.Mount_MOUNT_WALL:        build.Wall,
}

func (s *service) PlaceTorches(ctx context.Context, req *pb.PlaceTorchesRequest) (*pb.PlaceTorchesResponse, error) {
	return run(ctx, s, admission.Solving, req, func(j *job) (*pb.PlaceTorchesResponse, error) { return placeTorches(j, req) })
}

func placeTorches(j *job, req *pb.PlaceTorchesRequest) (*pb.PlaceTorchesResponse, error) {
	opts, err := torchOptions(req)
	if err != nil {
		return nil, err
	}
	p, err := readBuild(j, req.GetBuild())
	if err != nil {
		return nil, within("build", err)
	}
	if err := j.start(p, p.responseBytes()); err != nil {
		return nil, err
	}
	res, err := p.Place(j.work, opts)
	if err != nil {
		return nil, err
	}
	if err := j.add(3 * positionBytes * int64(len(res.Torches))); err != nil {
		return nil, err
	}
	torches := make([]*pb.Torch, len(res.Torches))
	for i, t := range res.Torches {
		torches[i] = &pb.Torch{Position: positionMessages([]build.Position{t.Position})[0], Block: t.Block}
	}
	return &pb.PlaceTorchesResponse{
		Count: new(int32(len(torches))), LowerBound: new(int32(res.LowerBound)), Torches: torches,
		DarkSpots: new(int32(res.DarkSpots)), UnknownBlocks: p.UnknownBlocks(),
	}, nil
}

func torchOptions(req *pb.PlaceTorchesRequest) (build.PlaceOptions, error) {
	mount, known := mounts[req.GetMount()]
	opts := build.PlaceOptions{Mount: mount, Forbidden: make([]build.Box, len(req.GetForbidden()))}
	switch {
	case req.GetBuild() == nil:
		return opts, invalid("build", "is missing")
	case !known:
		return opts, invalid("mount", "unknown value %d", req.GetMount())
	}
	for i, box := range req.GetForbidden() {
		if box.GetMin() == nil || box.GetMax() == nil { // name the box only if need be
			return opts, refuseIncomplete(fmt.Sprintf("forbidden[%d]", i), box)
		}
		opts.Forbidden[i] = boxFrom(box)
	}
	return opts, nil
}
