package client

import (
	"context"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service"
)

// Local returns a solver that runs the server's own handlers in this process.
func Local(opts service.Options) Solver { return local{service.New(opts)} }

type local struct{ pb.SolverServiceServer }

func (l local) Trace(ctx context.Context, req *pb.TraceRequest, receive func(*pb.TraceResponse) error) error {
	stream := &localStream{ctx: ctx, receive: receive}
	if err := l.SolverServiceServer.Trace(req, stream); stream.err == nil {
		return err
	}
	return stream.err
}

func (local) Close() error { return nil }

// localStream has the two methods of a stream that the service calls.
type localStream struct {
	grpc.ServerStream
	ctx     context.Context //nolint:containedctx // as in every stream
	receive func(*pb.TraceResponse) error
	err     error // of receive, kept from being turned into a status
}

func (s *localStream) Context() context.Context { return s.ctx }

func (s *localStream) Send(message *pb.TraceResponse) error {
	s.err = s.receive(message)
	return s.err
}
