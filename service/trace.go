package service

import (
	"cmp"
	"context"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/internal/usage"
)

const (
	defaultBatchSize = 256
	maxBatchSize     = 4096
)

func (s *service) Trace(req *pb.TraceRequest, stream grpc.ServerStreamingServer[pb.TraceResponse]) error {
	if err := refuseUnknownFields(stream.Context(), req.ProtoReflect()); err != nil {
		return err
	}
	ctx, clock := s.startClock(stream.Context())
	defer clock.stop()
	out := &batcher{
		stream: stream, clock: clock, tally: usage.From(ctx),
		after: req.GetAfterSequence(), neighbors: req.GetNeighbors(),
		size: int(min(cmp.Or(req.GetBatchSize(), defaultBatchSize), maxBatchSize)),
	}
	summary, err := s.trace(ctx, req, out)
	if err != nil {
		return s.status(ctx, err)
	}
	summary.TotalEvents = new(out.total)
	clock.pause()
	return stream.Send(&pb.TraceResponse{Summary: summary})
}

// trace sends all events and returns the summary, still without their number.
func (s *service) trace(ctx context.Context, req *pb.TraceRequest, out *batcher) (*pb.TraceSummary, error) {
	switch {
	case req.GetAfterSequence() < 0:
		return nil, invalid("after_sequence", "must be 0 or more, not %d", req.GetAfterSequence())
	case req.GetBatchSize() < 0:
		return nil, invalid("batch_size", "must be 0 or more, not %d", req.GetBatchSize())
	case req.GetChain() != nil:
		return s.traceChain(ctx, req.GetChain(), out)
	case req.GetMaze() != nil:
		return s.traceMaze(ctx, req.GetMaze(), out)
	case req.GetLight() != nil:
		return s.traceLight(ctx, req.GetLight(), out)
	}
	return nil, invalid("puzzle", "is missing; set one of chain, maze and light")
}
