package server

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"

	"github.com/gridtrace/gridtrace/service/internal/usage"
)

const requestIDKey = "x-request-id"

// A wire is grpc-go's own stream, beneath its decoding. The public API can
// neither tell a request's size before it has read all of it, nor free a handler
// that is blocked on a client; these methods can. They are exported, but on an
// internal type, so every test of this package checks that they are still there.
type wire interface {
	grpc.ServerTransportStream
	ReadMessageHeader(header []byte) error
	Read(n int) (mem.BufferSlice, error)
	RecvCompress() string
	WriteStatus(*status.Status) error
}

// A call is what the server keeps about one RPC.
type call struct {
	id, method string
	tally      usage.Tally
	wire       wire // set by the first interceptor, if the call gets that far
	aborted    atomic.Pointer[status.Status]
}

type callKey struct{}

func callFrom(ctx context.Context) *call {
	c, _ := ctx.Value(callKey{}).(*call)
	return c
}

// abort ends the call from any goroutine, and wakes its handler.
func (c *call) abort(err error) {
	if st := status.Convert(err); c.aborted.CompareAndSwap(nil, st) {
		c.tellID()
		_ = c.wire.WriteStatus(st) // fails only if the client is gone
	}
}

// abortAfter aborts the call unless the returned timer is stopped in time.
func (c *call) abortAfter(wait time.Duration, reason func() error) *time.Timer {
	return time.AfterFunc(wait, func() { c.abort(reason()) })
}

// requestID returns the caller's id if it is plain, or else a new one.
func requestID(ctx context.Context) string {
	const plain = "-._:0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for _, id := range metadata.ValueFromIncomingContext(ctx, requestIDKey) {
		if id != "" && len(id) <= 64 && strings.Trim(id, plain) == "" {
			return id
		}
	}
	return strconv.FormatUint(rand.Uint64()|1<<63, 16) //nolint:gosec // an id is no secret
}

// callTracker starts the record of every call, and reports the calls that grpc-go
// refuses before any interceptor sees them.
type callTracker struct{ *Server }

func (t callTracker) TagRPC(ctx context.Context, info *stats.RPCTagInfo) context.Context {
	c := &call{id: requestID(ctx), method: info.FullMethodName}
	if !t.methods[c.method] {
		t.refusedEarly(ctx, c, "UNKNOWN_METHOD", codes.Unimplemented)
	}
	return context.WithValue(usage.With(ctx, &c.tally), callKey{}, c)
}

func (t callTracker) HandleRPC(ctx context.Context, event stats.RPCStats) {
	if end, ok := event.(*stats.End); ok && end.Error != nil {
		if c := callFrom(ctx); c.wire == nil {
			t.refusedEarly(ctx, c, "UNREADABLE", status.Code(end.Error))
		}
	}
}

func (callTracker) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (callTracker) HandleConn(context.Context, stats.ConnStats)                       {}

func (t callTracker) refusedEarly(ctx context.Context, c *call, reason string, code codes.Code) {
	t.metrics.refusals.WithLabelValues(reason).Inc()
	t.log.WarnContext(ctx, "refused call", "request_id", c.id, "grpc.method", c.method[:min(len(c.method), 128)],
		"grpc.code", code.String(), "reason", reason)
}

// attach finds the call's wire.
func (c *call) attach(ctx context.Context) {
	c.wire = grpc.ServerTransportStreamFromContext(ctx).(wire) //nolint:forcetypeassert // see wire
}

// tellID gives the caller of a failed call the id of its log line. The id goes in
// the trailer because clients never retry a call that has sent a header.
func (c *call) tellID() {
	_ = c.wire.SetTrailer(metadata.MD{requestIDKey: {c.id}}) // fails only if the call has ended
}
