package client

import (
	"context"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

var (
	errBusy  = fault.Unavailable(fault.Busy, "busy")
	errProxy = status.Error(codes.Internal, "reset by a proxy")
)

type traceStream = grpc.ServerStreamingServer[pb.TraceResponse]

// A fake is a service whose calls a test supplies.
type fake struct {
	pb.UnimplementedSolverServiceServer
	solve func() (*pb.SolveMazeResponse, error)
	trace func(*pb.TraceRequest, traceStream) error
}

func (f fake) SolveMaze(context.Context, *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	return f.solve()
}

func (f fake) Trace(req *pb.TraceRequest, stream traceStream) error { return f.trace(req, stream) }

// flaky ends one call after another with its endings, and succeeds after that.
// Before each ending, a trace gets one event, stride after the last.
func flaky(stride int64, endings ...error) fake {
	left := make(chan error, len(endings))
	for _, ending := range endings {
		left <- ending
	}
	close(left)
	return fake{
		solve: func() (*pb.SolveMazeResponse, error) { return &pb.SolveMazeResponse{Steps: 7}, <-left },
		trace: func(req *pb.TraceRequest, stream traceStream) error {
			if req.GetHeader() {
				_ = stream.Send(&pb.TraceResponse{Header: new(pb.TraceHeader)})
			}
			ending, more := <-left
			if !more {
				return stream.Send(&pb.TraceResponse{Summary: new(pb.TraceSummary)})
			}
			_ = stream.Send(&pb.TraceResponse{Events: []*pb.TraceEvent{{Sequence: req.GetAfterSequence() + stride}}})
			return ending
		},
	}
}

func connect(t *testing.T, service pb.SolverServiceServer, opts ...Option) *Client {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	gridtest.Must(t, err)
	server := grpc.NewServer()
	pb.RegisterSolverServiceServer(server, service)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	gridtest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return New(conn, opts...)
}

// describe returns a word for each thing that a trace yields.
func describe(t *testing.T, c *Client, req *pb.TraceRequest) []string {
	var words []string
	for message, err := range c.Trace(t.Context(), req) {
		switch {
		case err != nil:
			words = append(words, status.Code(err).String())
		case message.GetHeader() != nil:
			words = append(words, "header")
		case message.GetSummary() != nil:
			words = append(words, "summary")
		}
		for _, e := range message.GetEvents() {
			words = append(words, strconv.FormatInt(e.GetSequence(), 10))
		}
	}
	return words
}

func TestTrace(t *testing.T) {
	lostTail := fake{trace: func(_ *pb.TraceRequest, stream traceStream) error {
		return stream.Send(&pb.TraceResponse{Summary: &pb.TraceSummary{TotalEvents: new(int64(1))}})
	}}
	tests := []struct {
		name    string
		service fake
		want    string
	}{
		{name: "resumes after every kind of break", service: flaky(1, errBusy, nil, errProxy), want: "header 1 2 3 summary"},
		{name: "a bug is final", service: flaky(1, fault.Bug()), want: "header 1 Internal"},
		{name: "a limit is final", service: flaky(1, fault.TooManyBytes(1)), want: "header 1 ResourceExhausted"},
		{name: "a bad token is final", service: flaky(1, fault.Unauthenticated()), want: "header 1 Unauthenticated"},
		{name: "a skipped event", service: flaky(2, errBusy), want: "header DataLoss"},
		{name: "a repeated event", service: flaky(0, errBusy), want: "header DataLoss"},
		{name: "events missing before the summary", service: lostTail, want: "DataLoss"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			req := &pb.TraceRequest{Header: true}
			got := describe(t, connect(t, tt.service), req)
			if !slices.Equal(got, strings.Fields(tt.want)) {
				t.Errorf("got %v, want %s", got, tt.want)
			}
			if req.GetAfterSequence() != 0 || !req.GetHeader() {
				t.Errorf("the request became %v", req)
			}
		})
	}
}

func TestATraceThatBreaksBeforeItsHeaderStillGetsIt(t *testing.T) {
	var first sync.Once
	c := connect(t, fake{trace: func(req *pb.TraceRequest, stream traceStream) (err error) {
		first.Do(func() { err = errBusy })
		if err != nil {
			return err
		}
		return flaky(1).trace(req, stream)
	}})
	got := describe(t, c, &pb.TraceRequest{Header: true})
	if !slices.Equal(got, []string{"header", "summary"}) {
		t.Errorf("got %v", got)
	}
}

func TestLeavingTheLoopCancelsTheCall(t *testing.T) {
	cancelled := make(chan struct{})
	c := connect(t, fake{trace: func(_ *pb.TraceRequest, stream traceStream) error {
		defer close(cancelled)
		err := stream.Send(new(pb.TraceResponse))
		<-stream.Context().Done()
		return err
	}})
	for _, err := range c.Trace(t.Context(), new(pb.TraceRequest)) {
		gridtest.Must(t, err)
		break
	}
	<-cancelled
}

func TestUnaryCalls(t *testing.T) {
	down := fake{solve: func() (*pb.SolveMazeResponse, error) { return nil, status.Error(codes.Unavailable, "no backend") }}
	tests := []struct {
		name     string
		service  fake
		retryFor time.Duration
		want     codes.Code
	}{
		{name: "a busy server is retried", service: flaky(1, errBusy, errBusy), retryFor: time.Hour, want: codes.OK},
		{name: "a proxy's error is retried", service: flaky(1, errProxy), retryFor: time.Hour, want: codes.OK},
		{name: "a bug is final", service: flaky(1, fault.Bug()), retryFor: time.Hour, want: codes.Internal},
		{name: "no time for retries", service: flaky(1, errBusy), want: codes.Unavailable},
		{name: "an address that never answered is soon given up", service: down, retryFor: time.Hour, want: codes.Unavailable},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, err := connect(t, tt.service, WithRetryFor(tt.retryFor)).SolveMaze(t.Context(), new(pb.SolveMazeRequest))
			if status.Code(err) != tt.want {
				t.Errorf("got %v, want %v", err, tt.want)
			}
		})
	}
}

func TestRepliesAboveGRPCsDefaultLimitArrive(t *testing.T) {
	large := &pb.SolveMazeResponse{Moves: strings.Repeat("R", 5<<20)}
	c := connect(t, fake{
		solve: func() (*pb.SolveMazeResponse, error) { return large, nil },
		trace: func(_ *pb.TraceRequest, stream traceStream) error {
			return stream.Send(&pb.TraceResponse{Summary: &pb.TraceSummary{Result: &pb.TraceSummary_Maze{Maze: large}}})
		},
	})
	_, err := c.SolveMaze(t.Context(), new(pb.SolveMazeRequest))
	gridtest.Must(t, err)
	if got := describe(t, c, new(pb.TraceRequest)); !slices.Equal(got, []string{"summary"}) {
		t.Errorf("the trace gave %v", got)
	}
	_, err = c.SolveMaze(t.Context(), new(pb.SolveMazeRequest), grpc.MaxCallRecvMsgSize(1<<20))
	if status.Code(err) != codes.ResourceExhausted {
		t.Errorf("with the caller's own limit: %v", err)
	}
}

// The race detector gives this test its force.
func TestConcurrentCalls(t *testing.T) {
	c := connect(t, flaky(1, errBusy, errBusy, errBusy))
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			res, err := c.SolveMaze(t.Context(), new(pb.SolveMazeRequest))
			if res.GetSteps() != 7 {
				t.Errorf("got %v, %v", res, err)
			}
		})
	}
	callers.Wait()
}
