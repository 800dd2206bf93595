// Package service implements gridtrace.v1.SolverService: it turns requests into
// puzzles, results into responses and errors into statuses. Package server wraps
// it in all that a network needs.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/usage"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// Options bound the work of one call. Fields that are zero take their defaults.
type Options struct {
	Limits grid.Limits
	// ComputeTime is how long a call may compute; by default 30 s. A trace's
	// waits for its reader do not count.
	ComputeTime time.Duration
}

type service struct {
	pb.UnimplementedSolverServiceServer
	limits      grid.Limits
	computeTime time.Duration
	overtime    error // the status of a call that has used up computeTime

	cores     int
	computing atomic.Int32  // calls that want a core now
	turns     chan struct{} // held by the long traces that are computing
}

// New returns the service. It keeps nothing between calls.
func New(opts Options) pb.SolverServiceServer {
	limit, cores := cmp.Or(opts.ComputeTime, 30*time.Second), runtime.GOMAXPROCS(0)
	message := fmt.Sprintf("request: over the limit of %v of computing", limit)
	return &service{
		limits:      opts.Limits.Effective(),
		computeTime: limit,
		overtime:    fault.OverLimit(fault.ComputeLimit, message, limit.String(), "--max-compute-time"),
		cores:       cores,
		turns:       make(chan struct{}, cores),
	}
}

// answer runs the work of a unary call under the compute limit.
func answer[Req proto.Message, Res any](ctx context.Context, s *service, req Req, work func(context.Context, Req) (*Res, error)) (*Res, error) {
	if err := refuseUnknownFields(ctx, req.ProtoReflect()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, s.computeTime, s.overtime)
	defer cancel()
	s.computing.Add(1)
	defer s.computing.Add(-1)
	res, err := work(ctx, req)
	if err != nil {
		return nil, s.status(ctx, err)
	}
	return res, nil
}

// status returns the status of a call that failed with err.
func (s *service) status(ctx context.Context, err error) error {
	if errors.Is(err, ctx.Err()) && errors.Is(context.Cause(ctx), s.overtime) {
		return s.overtime
	}
	return fault.Status(err)
}

// workers returns how many cores a call may use: its own and the idle ones.
func (s *service) workers() int { return max(1, 1+s.cores-int(s.computing.Load())) }

// count adds a puzzle's cells to the call's tally.
func count(ctx context.Context, p interface{ Size() (int, int) }) {
	height, width := p.Size()
	usage.From(ctx).Cells += height * width
}
