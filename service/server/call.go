package server

import (
	"context"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/service/internal/buffers"
	"github.com/gridtrace/gridtrace/service/internal/calls"
)

// callBytes is what an open call takes beside its metadata: a goroutine, a stream
// and their bookkeeping.
const callBytes = 20 << 10

// A method is what the guards know about one RPC.
type method struct {
	service, name string
	isSolver      bool
	isHealth      bool
	isStream      bool
	isTrace       bool
	metrics       methodMetrics
}

func (g *guards) newMethod(service, name string, stream grpc.StreamDesc) *method {
	kind := "unary"
	if stream.ClientStreams {
		kind = "bidi_stream"
	} else if stream.ServerStreams {
		kind = "server_stream"
	}
	isSolver := service == pb.SolverService_ServiceDesc.ServiceName
	return &method{
		service: service, name: name, metrics: g.metrics.forMethod(kind, service, name),
		isSolver: isSolver, isHealth: service == healthpb.Health_ServiceDesc.ServiceName,
		isStream: stream.ServerStreams, isTrace: isSolver && stream.ServerStreams,
	}
}

// A call is what the server keeps about one RPC.
type call struct {
	calls.State
	method *method

	// The transport sets these.
	conn          *connection
	id, address   string
	authorization []string
	metadataBytes int64
	ownsRequest   bool // whether no code but ours sees the request, and could keep it
	// setTrailer and interrupt may be called from any goroutine. interrupt sends
	// a status and wakes the handler, whatever it waits for.
	setTrailer func(key, value string)
	interrupt  func(*status.Status)

	baseBytes int64
	kept      *[]byte // the request's bytes, if it shares them
	timeout   *time.Timer
	awaited   atomic.Pointer[awaited]
	outcome   atomic.Pointer[status.Status] // of an abort, or handled
	unsent    unsent
	inPieces  atomic.Bool // whether a part of a message has been sent
}

// handled marks a call whose handler has returned before any abort.
var handled = new(status.Status)

func (c *call) readMetadata(md metadata.MD) {
	c.id, c.authorization = requestID(md[requestIDKey]), md["authorization"]
	for key, values := range md {
		for _, value := range values {
			const entryBytes = 160 // in the transport's map and in copies of it
			c.metadataBytes += int64(len(key) + len(value) + entryBytes)
		}
	}
}

// open gives the call its first memory.
func (c *call) open(g *guards) (err error) {
	c.baseBytes, c.Scheduler = callBytes+c.metadataBytes, g.scheduler
	c.Memory, err = g.budget.Open(admission.Caller{Peer: &c.conn.peer, Unread: streamWindow, Evict: c.evict}, c.baseBytes)
	return err
}

// abort ends the call from any goroutine, unless it has ended.
func (c *call) abort(err error) {
	if st := status.Convert(err); c.outcome.CompareAndSwap(nil, st) {
		c.setTrailer(requestIDKey, c.id)
		c.interrupt(st)
	}
}

// endStream is for a server that stops. It lets a message that is half sent
// finish, since a client reports a torn message as INTERNAL.
func (c *call) endStream() {
	if !c.inPieces.Load() {
		c.abort(errShuttingDown())
	}
}

// fail gives the caller of a failed call the id of its log line. The id goes in
// the trailer because clients never retry a call that has sent a header.
func (c *call) fail(err error) error {
	c.setTrailer(requestIDKey, c.id)
	return err
}

// end is called when the handler has returned. It returns the status of an abort.
func (c *call) end() error {
	c.proceed()
	if c.kept != nil {
		buffers.Put(c.kept)
	}
	aborted := !c.outcome.CompareAndSwap(nil, handled)
	if c.Memory != nil {
		c.releaseWhenSent()
	}
	if aborted {
		return c.outcome.Load().Err()
	}
	return nil
}

// evict frees the call's memory for another. Bytes that are with the transport
// can only be freed by closing their connection.
func (c *call) evict() {
	if c.unsent.lingers() {
		c.conn.close()
	} else {
		c.abort(fault.Unavailable(fault.Busy, "the server is busy, and this call was idle; retry or resume it"))
	}
}

// awaited is something that a call needs its caller to do in time.
type awaited struct {
	within time.Duration
	late   error
}

func awaitedRequest(config *Config) *awaited {
	return &awaited{config.ReceiveTimeout,
		fault.Unavailable(fault.RequestStalled, "the request did not arrive within %v (--receive-timeout)", config.ReceiveTimeout)}
}

func awaitedReader(config *Config) *awaited {
	return &awaited{config.StallTimeout,
		fault.Unavailable(fault.ReaderStalled, "the stream was not read for %v (--stall-timeout); resume it", config.StallTimeout)}
}

// await aborts the call unless proceed is called in time.
func (c *call) await(what *awaited) {
	c.Memory.AwaitCaller()
	c.awaited.Store(what)
	if c.timeout == nil {
		c.timeout = time.AfterFunc(what.within, func() { c.abort(c.awaited.Load().late) })
	} else {
		c.timeout.Reset(what.within)
	}
}

func (c *call) proceed() {
	if c.timeout != nil {
		c.timeout.Stop()
		c.Memory.Proceed()
	}
}

// hold makes the call hold bytes beside what every call does.
func (c *call) hold(ctx context.Context, stage admission.Stage, bytes int64) error {
	return c.Memory.Resize(ctx, stage, c.baseBytes+bytes)
}
