// Package client calls the service, in this process or over the network, behind
// one interface.
package client

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// A Solver answers calls. Its errors are gRPC statuses, except those that the
// caller's own function returns.
type Solver interface {
	SolveChain(context.Context, *pb.SolveChainRequest) (*pb.SolveChainResponse, error)
	SolveMaze(context.Context, *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error)
	SolveLight(context.Context, *pb.SolveLightRequest) (*pb.SolveLightResponse, error)
	SolveText(context.Context, *pb.SolveTextRequest) (*pb.SolveTextResponse, error)
	PlaceLights(context.Context, *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error)
	// Trace hands every message to receive, with no event lost or repeated.
	Trace(ctx context.Context, req *pb.TraceRequest, receive func(*pb.TraceResponse) error) error
	Close() error
}
