package main

import (
	"context"
	"fmt"
	"net"
	"sync"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service"
)

// bare is grpc-go with its defaults and no interceptors. It solves nothing after
// the first call of each kind, whose reply it repeats.
type bare struct {
	pb.UnimplementedSolverServiceServer
	solver pb.SolverServiceServer

	mazeOnce, blastOnce, traceOnce sync.Once
	blast                          *pb.SimulateBlastResponse
	maze                           *pb.SolveMazeResponse
	trace                          []*pb.TraceResponse
}

func serveBare() {
	listener, server := must(net.Listen("tcp", "127.0.0.1:0")), grpc.NewServer()
	pb.RegisterSolverServiceServer(server, &bare{solver: service.New(service.Options{})})
	fmt.Println(listener.Addr())
	check(server.Serve(listener))
}

func (b *bare) SolveMaze(ctx context.Context, req *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	b.mazeOnce.Do(func() { b.maze = must(b.solver.SolveMaze(ctx, req)) })
	return b.maze, nil
}

func (b *bare) SimulateBlast(ctx context.Context, req *pb.SimulateBlastRequest) (*pb.SimulateBlastResponse, error) {
	b.blastOnce.Do(func() { b.blast = must(b.solver.SimulateBlast(ctx, req)) })
	return b.blast, nil
}

func (b *bare) Trace(req *pb.TraceRequest, stream grpc.ServerStreamingServer[pb.TraceResponse]) error {
	b.traceOnce.Do(func() {
		check(b.solver.Trace(req, recorder{ServerStream: stream, messages: &b.trace}))
	})
	for _, m := range b.trace {
		if err := stream.Send(m); err != nil {
			return err
		}
	}
	return nil
}

// A recorder is a stream that keeps its messages instead of sending them.
type recorder struct {
	grpc.ServerStream
	messages *[]*pb.TraceResponse
}

func (r recorder) Send(m *pb.TraceResponse) error {
	*r.messages = append(*r.messages, m)
	return nil
}
