package server

// grpc-go would read and decode a unary request before any guard runs. So on a
// server of our own every method is registered as a stream, whose handler runs
// first and then reads the request itself.

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
)

// grpcHandlers put gRPC's handlers inside the guards.
type grpcHandlers struct {
	*guards
	options  *options
	useWire  bool
	stranger connection // stands for all connections of a server that is not ours
}

func newGRPCHandlers(g *guards, o *options) *grpcHandlers {
	return &grpcHandlers{guards: g, options: o}
}

// allAsStreams returns desc with guarded handlers, for a server of our own.
func (h *grpcHandlers) allAsStreams(desc grpc.ServiceDesc) *grpc.ServiceDesc {
	desc.Methods, desc.Streams = nil, h.guardedStreams(desc.ServiceName, h.options.asStreams(desc))
	return &desc
}

// inPlace returns desc with guarded handlers, for another's server. Its unary
// methods stay unary, or that server's unary interceptors would miss them.
func (h *grpcHandlers) inPlace(desc grpc.ServiceDesc) *grpc.ServiceDesc {
	var methods []grpc.MethodDesc
	for _, unary := range desc.Methods {
		m := h.newMethod(desc.ServiceName, unary.MethodName, grpc.StreamDesc{})
		methods = append(methods, grpc.MethodDesc{
			MethodName: unary.MethodName,
			Handler: func(srv any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (res any, err error) {
				s := h.newStream(ctx, m, nil)
				s.recvMsg = decode
				err = s.run(func() (err error) {
					res, err = unary.Handler(srv, s.ctx, s.RecvMsg, intercept)
					return err
				})
				return res, err
			},
		})
	}
	desc.Methods, desc.Streams = methods, h.guardedStreams(desc.ServiceName, desc.Streams)
	return &desc
}

func (h *grpcHandlers) guardedStreams(service string, streams []grpc.StreamDesc) (guarded []grpc.StreamDesc) {
	for _, desc := range streams {
		m, handler := h.newMethod(service, desc.StreamName, desc), desc.Handler
		desc.Handler = func(srv any, stream grpc.ServerStream) error {
			s := h.newStream(stream.Context(), m, stream)
			return s.run(func() error { return handler(srv, s) })
		}
		guarded = append(guarded, desc)
	}
	return guarded
}

// A guardedStream is the stream that a handler gets. It charges for what passes
// through it, and does not wait for its caller for ever.
type guardedStream struct {
	grpc.ServerStream // nil for a unary call on another's server
	call
	handlers *grpcHandlers
	ctx      context.Context //nolint:containedctx // as in every stream

	wire    wire            // nil if only the public API is used
	recvMsg func(any) error // of the public API
	aborted chan struct{}   // without a wire, closed by an abort
}

func (h *grpcHandlers) newStream(ctx context.Context, m *method, stream grpc.ServerStream) *guardedStream {
	s := &guardedStream{ServerStream: stream, handlers: h, ctx: ctx, call: call{method: m, conn: &h.stranger}}
	if stream != nil {
		s.recvMsg = stream.RecvMsg
	}
	if p, ok := peer.FromContext(ctx); ok && p.Addr != nil {
		s.address = p.Addr.String()
		if local, ours := p.LocalAddr.(*localAddr); ours {
			s.conn = local.conn
		}
	}
	md, _ := metadata.FromIncomingContext(ctx)
	s.readMetadata(md)
	s.setTrailer = func(key, value string) {
		_ = grpc.SetTrailer(ctx, metadata.MD{key: {value}}) // fails only if the call has ended
	}
	if h.useWire {
		s.wire, _ = wireOf(ctx)
		s.ownsRequest = len(h.options.unary) == 0
	}
	if s.wire != nil {
		s.interrupt = func(st *status.Status) { _ = s.wire.WriteStatus(st) } // fails only if the client is gone
	} else {
		var cancel context.CancelFunc
		s.ctx, cancel = context.WithCancel(ctx) // grpc-go ends ctx with the call
		s.aborted = make(chan struct{})
		s.interrupt = func(*status.Status) {
			close(s.aborted)
			cancel()
		}
	}
	return s
}

func (s *guardedStream) run(handle func() error) error {
	s.conn.beginCall()
	defer s.conn.endCall()
	return s.handlers.run(s.ctx, &s.call, func(ctx context.Context) error {
		s.ctx = ctx
		return handle()
	})
}

func (s *guardedStream) Context() context.Context { return s.ctx }

func (s *guardedStream) RecvMsg(m any) (err error) {
	if req, ok := m.(proto.Message); ok && s.method.isSolver {
		err = s.receiveRequest(req)
	} else {
		err = s.receiveOther(m)
	}
	if err == nil {
		s.method.metrics.received.Inc()
	}
	return err
}

// receiveOther leaves a message for health or reflection to grpc-go.
func (s *guardedStream) receiveOther(m any) error {
	stage := admission.Receiving
	if s.method.isStream {
		stage = admission.Streaming
	}
	if err := s.hold(s.ctx, stage, streamWindow); err != nil {
		return err
	}
	if s.method.isHealth {
		s.await(s.handlers.requestDue)
		defer s.proceed()
	} else {
		s.Memory.AwaitCaller() // a client of reflection keeps its stream while it works
	}
	return s.receivePublicly(m)
}

func (s *guardedStream) receivePublicly(m any) error {
	err := s.unlessAborted(func() error { return s.recvMsg(m) })
	if code := status.Code(err); code == codes.ResourceExhausted || code == codes.Internal && fault.ReasonOf(err) == "" {
		s.handlers.metrics.refusals.WithLabelValues(unreadable).Inc()
	}
	return err
}

// unlessAborted runs an operation of the public API, which only the end of the
// call can interrupt. Without a wire it takes the handler's return to end the
// call, so the operation is left on a goroutine of its own, and ends then.
func (s *guardedStream) unlessAborted(operation func() error) error {
	if s.wire != nil {
		return operation()
	}
	done := make(chan error, 1)
	go func() { done <- operation() }()
	select {
	case err := <-done:
		return err
	case <-s.aborted:
		return context.Canceled
	}
}
