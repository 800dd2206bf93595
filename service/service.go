// Package service implements gridtrace.v1.SolverService: it turns requests into
// puzzles, results into responses and errors into statuses.
//
// It bounds the size and the computing time of each call, but not how many run at
// once. Package server adds that and the other guards, on a server of its own or
// on yours.
package service

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// Options bound the work of one call. Fields that are zero take their defaults.
type Options struct {
	Limits grid.Limits
	// ComputeTime is how long a call may compute; by default 30 s. Waiting for a
	// core or for a trace's reader does not count.
	ComputeTime time.Duration
}

type service struct {
	pb.UnimplementedSolverServiceServer
	limits      grid.Limits
	computeTime time.Duration
	overtime    error                // the status of a call that has used up computeTime
	scheduler   *admission.Scheduler // for calls that bring none from a server
}

// New returns the service. It keeps nothing between calls.
func New(opts Options) pb.SolverServiceServer {
	limit := cmp.Or(opts.ComputeTime, 30*time.Second)
	message := fmt.Sprintf("request: over the limit of %v of computing", limit)
	return &service{
		limits:      opts.Limits.Effective(),
		computeTime: limit,
		overtime:    fault.OverLimit(fault.ComputeLimit, message, limit.String(), "--max-compute-time"),
		scheduler:   admission.NewScheduler(runtime.GOMAXPROCS(0), 0),
	}
}

// A puzzle is a request that has been validated. Each kind has a file of its own,
// which holds all that the service knows about it.
type puzzle interface {
	sized
	// solve returns the Solve call's response, inside a summary.
	solve(*job) (*pb.TraceSummary, error)
	trace(context.Context, *batcher) error
	header() *pb.TraceHeader
	// responseBytes bounds the memory of the response beyond the solver's result,
	// as a message and encoded. It leaves out lists that solve adds to the job itself.
	responseBytes() int64
	// mostEvents bounds the events of a trace, and mostNeighbors the neighbors of one.
	mostEvents() int64
	mostNeighbors() int
}

type sized interface {
	Size() (height, width int)
}

// solve answers a unary call for one puzzle.
func solve[Req proto.Message](ctx context.Context, s *service, req Req, newPuzzle func(*job, Req) (puzzle, error)) (*pb.TraceSummary, error) {
	return run(ctx, s, admission.Solving, req, func(j *job) (*pb.TraceSummary, error) {
		p, err := newPuzzle(j, req)
		if err != nil {
			return nil, err
		}
		if pooled, ok := p.(interface{ Release() }); ok {
			defer pooled.Release()
		}
		return j.solve(p)
	})
}
