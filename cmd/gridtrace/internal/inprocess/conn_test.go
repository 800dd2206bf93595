package inprocess

import (
	"context"
	"testing"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echo returns the rows that it is given. Its trace has batch_size events and
// then fails, or without a batch_size never ends.
type echo struct {
	pb.UnimplementedSolverServiceServer
}

func (echo) SolveLight(_ context.Context, req *pb.SolveLightRequest) (*pb.SolveLightResponse, error) {
	return &pb.SolveLightResponse{Rows: req.GetRows()}, nil
}

func (echo) Trace(req *pb.TraceRequest, stream grpc.ServerStreamingServer[pb.TraceResponse]) error {
	for n := int64(1); req.GetBatchSize() == 0 || n <= int64(req.GetBatchSize()); n++ {
		if err := stream.Send(&pb.TraceResponse{Events: []*pb.TraceEvent{{Sequence: n}}}); err != nil {
			return err
		}
	}
	return status.Error(codes.Aborted, "the end")
}

func newClient() pb.SolverServiceClient {
	return pb.NewSolverServiceClient(New(&pb.SolverService_ServiceDesc, echo{}))
}

func TestMessagesAreNotCopied(t *testing.T) {
	rows := []string{".."}
	res, err := newClient().SolveLight(t.Context(), &pb.SolveLightRequest{Rows: rows})
	gridtest.Must(t, err)
	if &res.Rows[0] != &rows[0] {
		t.Error("the rows came back as a copy")
	}
}

func TestAnUnknownMethodIsUnimplemented(t *testing.T) {
	err := New(&pb.SolverService_ServiceDesc, echo{}).Invoke(t.Context(), "/other/Call", nil, nil)
	if status.Code(err) != codes.Unimplemented {
		t.Errorf("got %v", err)
	}
}

func TestAStreamsErrorFollowsAllItsMessages(t *testing.T) {
	const count = 3 * repliesAhead
	stream, err := newClient().Trace(t.Context(), &pb.TraceRequest{BatchSize: count})
	gridtest.Must(t, err)
	for want := int64(1); want <= count; want++ {
		message, err := stream.Recv()
		gridtest.Must(t, err)
		if got := message.GetEvents()[0].GetSequence(); got != want {
			t.Fatalf("got event %d, want %d", got, want)
		}
	}
	if _, err := stream.Recv(); status.Code(err) != codes.Aborted {
		t.Errorf("the stream ended with %v", err)
	}
}

// TestMain checks that the handler has ended too.
func TestCancellingEndsAStream(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stream, err := newClient().Trace(ctx, new(pb.TraceRequest))
	cancel()
	gridtest.Must(t, err)
	if _, err := stream.Recv(); status.Code(err) != codes.Canceled {
		t.Errorf("got %v", err)
	}
}
