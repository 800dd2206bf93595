package client

import (
	"context"
	"errors"
	"io"
	"iter"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// Trace yields the messages of a trace: the header if req asks for it, the
// events, and last the summary. When the stream breaks, Trace resumes it, so
// that the header comes once and no event is lost or repeated. If a server skips
// or repeats an event, the trace fails with DATA_LOSS.
//
// The sequence ends after the summary or after one error. Leaving the loop early
// cancels the call. Each loop over the sequence starts the trace anew, and none
// changes req.
func (c *Client) Trace(ctx context.Context, req *pb.TraceRequest, opts ...grpc.CallOption) iter.Seq2[*pb.TraceResponse, error] {
	return func(yield func(*pb.TraceResponse, error) bool) {
		at := position{last: req.GetAfterSequence(), wantsHeader: req.GetHeader()}
		var o outage
		for attempt := req; ; attempt = at.resume(req) {
			err := c.follow(ctx, attempt, opts, &at, yield)
			if err == nil {
				return
			}
			// A header is no progress, or a server that fails after each would be
			// retried for ever.
			if at.last > attempt.GetAfterSequence() {
				o = outage{}
			}
			if !c.conn.wait(ctx, &o, err) {
				yield(nil, err)
				return
			}
		}
	}
}

// follow makes one call and yields its messages. It returns nil after the
// summary, or when yield wants no more.
func (c *Client) follow(ctx context.Context, req *pb.TraceRequest, opts []grpc.CallOption, at *position, yield func(*pb.TraceResponse, error) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.SolverServiceClient.Trace(ctx, req, opts...)
	for err == nil {
		var message *pb.TraceResponse
		message, err = stream.Recv()
		if err != nil {
			break
		}
		c.conn.answered.Store(true)
		if err := at.advance(message); err != nil {
			return err
		}
		if message.GetSummary() != nil {
			// Reading the status lets the server end the call as a success.
			_, _ = stream.Recv()
			yield(message, nil)
			return nil
		}
		if !yield(message, nil) {
			return nil
		}
	}
	if errors.Is(err, io.EOF) {
		return status.Error(codes.Unavailable, "the trace ended without its summary")
	}
	return err
}

// A position is how far a trace has come.
type position struct {
	last        int64 // the sequence of the last event
	wantsHeader bool
}

// advance moves past a message, which must follow on without a gap.
func (p *position) advance(message *pb.TraceResponse) error {
	if message.GetHeader() != nil {
		p.wantsHeader = false
	}
	for _, e := range message.GetEvents() {
		if e.GetSequence() != p.last+1 {
			return status.Errorf(codes.DataLoss, "the server sent event %d in place of %d", e.GetSequence(), p.last+1)
		}
		p.last++
	}
	if summary := message.GetSummary(); summary != nil && summary.GetTotalEvents() > p.last {
		return status.Errorf(codes.DataLoss, "the server sent the summary in place of event %d", p.last+1)
	}
	return nil
}

// resume returns the request for the rest of the trace that req began.
func (p *position) resume(req *pb.TraceRequest) *pb.TraceRequest {
	rest := new(pb.TraceRequest)
	proto.Merge(rest, req)
	rest.AfterSequence, rest.Header = p.last, p.wantsHeader
	return rest
}
