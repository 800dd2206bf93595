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

	mazeOnce, blastOnce sync.Once
	blast               *pb.SimulateBlastResponse
	maze                *pb.SolveMazeResponse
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
