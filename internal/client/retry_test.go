package client

import (
	"context"
	"errors"
	"net"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// flaky ends one call after another with its endings, and succeeds after that.
// A trace gets one event before each ending.
type flaky struct {
	pb.UnimplementedSolverServiceServer
	endings chan error
	stride  int64
}

func (f *flaky) SolveMaze(context.Context, *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	return &pb.SolveMazeResponse{Steps: 7}, <-f.endings
}

func (f *flaky) Trace(req *pb.TraceRequest, stream grpc.ServerStreamingServer[pb.TraceResponse]) error {
	ending, more := <-f.endings
	if !more {
		return stream.Send(&pb.TraceResponse{Summary: new(pb.TraceSummary)})
	}
	if err := stream.Send(&pb.TraceResponse{Events: []*pb.TraceEvent{{Sequence: req.GetAfterSequence() + f.stride}}}); err != nil {
		return err
	}
	return ending
}

func dialFlaky(t *testing.T, retryFor time.Duration, stride int64, endings ...error) Solver {
	t.Helper()
	f := &flaky{endings: make(chan error, len(endings)), stride: stride}
	for _, ending := range endings {
		f.endings <- ending
	}
	close(f.endings)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	gridtest.Must(t, err)
	server := grpc.NewServer()
	pb.RegisterSolverServiceServer(server, f)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	solver, err := Dial(Options{Addr: listener.Addr().String(), RetryFor: retryFor})
	gridtest.Must(t, err)
	t.Cleanup(func() { _ = solver.Close() })
	return solver
}

func sequences(ctx context.Context, solver Solver) (got []int64, err error) {
	err = solver.Trace(ctx, new(pb.TraceRequest), func(m *pb.TraceResponse) error {
		for _, e := range m.GetEvents() {
			got = append(got, e.GetSequence())
		}
		return nil
	})
	return got, err
}

var errBusy = fault.Unavailable(fault.Busy, "busy")

func TestATraceResumesAfterEveryKindOfBreak(t *testing.T) {
	solver := dialFlaky(t, time.Minute, 1, errBusy, nil, status.Error(codes.Internal, "reset by a proxy"))
	if got, err := sequences(t.Context(), solver); err != nil || !slices.Equal(got, []int64{1, 2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWhatNoRetryWouldMendIsFinal(t *testing.T) {
	for _, ending := range []error{fault.Bug(), fault.TooManyBytes(1), fault.Unauthenticated()} {
		if got, err := sequences(t.Context(), dialFlaky(t, time.Minute, 1, ending)); len(got) != 1 || status.Code(err) != status.Code(ending) {
			t.Errorf("%v: got %v, %v", ending, got, err)
		}
	}
	if got, err := sequences(t.Context(), dialFlaky(t, time.Minute, 2, errBusy)); len(got) != 0 || status.Code(err) != codes.DataLoss {
		t.Errorf("a gap: got %v, %v", got, err)
	}
	if err := dialFlaky(t, time.Minute, 1, nil).Trace(t.Context(), new(pb.TraceRequest), func(*pb.TraceResponse) error { return errBusy }); !errors.Is(err, errBusy) {
		t.Errorf("the receiver's own error: got %v", err)
	}
}

func TestABusyServerIsRetriedForAWhile(t *testing.T) {
	if res, err := dialFlaky(t, time.Minute, 1, errBusy, errBusy).SolveMaze(t.Context(), new(pb.SolveMazeRequest)); res.GetSteps() != 7 {
		t.Errorf("got %v, %v", res, err)
	}
	if _, err := dialFlaky(t, 0, 1, errBusy).SolveMaze(t.Context(), new(pb.SolveMazeRequest)); fault.ReasonOf(err) != fault.Busy {
		t.Errorf("with no time to retry: %v", err)
	}
}
