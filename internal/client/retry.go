package client

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/cenkalti/backoff/v7"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
)

const (
	firstDelay   = 100 * time.Millisecond
	longestDelay = 2 * time.Second
	// firstContact bounds the retries at an address where nothing has answered
	// yet, which is more often a typing error than an outage.
	firstContact = time.Second
)

// An outage is a run of failed attempts.
type outage struct {
	began  time.Time
	delays *backoff.ExponentialBackOff
}

// wait pauses before the next attempt, and reports whether to make one.
func (r *remote) wait(ctx context.Context, o *outage, err error) bool {
	ours := fault.ReasonOf(err) != ""
	r.answered = r.answered || ours
	switch status.Code(err) {
	case codes.Unavailable:
	case codes.Internal, codes.Unknown, codes.Canceled: // how a proxy reports a lost replica
		if ours {
			return false
		}
	default:
		return false
	}
	if o.delays == nil {
		o.began, o.delays = time.Now(), backoff.NewExponentialBackOff()
		o.delays.InitialInterval, o.delays.MaxInterval = firstDelay, longestDelay
		o.delays.Reset()
	}
	patience := r.retryFor
	if !r.answered {
		patience = min(patience, firstContact)
	}
	delay := o.delays.NextBackOff() + fault.Detail[errdetails.RetryInfo](err).GetRetryDelay().AsDuration()
	if time.Since(o.began)+delay > patience {
		return false
	}
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
		return false
	}
}

func (r *remote) retryUnary(ctx context.Context, method string, req, res any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	for o := new(outage); ; {
		if err := invoke(ctx, method, req, res, conn, opts...); err == nil || !r.wait(ctx, o, err) {
			r.answered = r.answered || err == nil
			return err
		}
	}
}

func (r *remote) Trace(ctx context.Context, req *pb.TraceRequest, receive func(*pb.TraceResponse) error) error {
	req = proto.CloneOf(req)
	var o outage
	for {
		after := req.GetAfterSequence()
		broken, err := r.stream(ctx, req, receive)
		if req.GetAfterSequence() > after {
			o, r.answered = outage{}, true
		}
		if !broken || !r.wait(ctx, &o, err) {
			return err
		}
	}
}

// stream makes one Trace call and advances req past the events that arrive.
// broken tells the call's own errors from those that no retry would mend.
func (r *remote) stream(ctx context.Context, req *pb.TraceRequest, receive func(*pb.TraceResponse) error) (broken bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	last := req.GetAfterSequence()
	defer func() { req.AfterSequence = last }()
	stream, err := r.stub.Trace(ctx, req)
	for err == nil {
		var message *pb.TraceResponse
		if message, err = stream.Recv(); err != nil {
			break
		}
		for _, e := range message.GetEvents() {
			if last++; e.GetSequence() != last {
				return false, status.Errorf(codes.DataLoss, "the server sent event %d in place of %d", e.GetSequence(), last)
			}
		}
		if err := receive(message); err != nil || message.GetSummary() != nil {
			if err == nil {
				_, _ = stream.Recv() // lets the server end the call as a success
			}
			return false, err
		}
	}
	if errors.Is(err, io.EOF) {
		err = status.Error(codes.Unavailable, "the trace ended without its summary")
	}
	return true, err
}
