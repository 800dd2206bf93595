package server

// grpc-go would read and decode a unary request before any guard runs. So on a
// server of our own every method is registered as a stream, whose handler runs
// first and then reads the request itself.

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
)

// grpcHandlers put gRPC's handlers inside the guards.
type grpcHandlers struct {
	*guards
	options         *options
	useWire         bool
	request, reader *awaited
	stranger        connection // stands for all connections of a server that is not ours
}

func newGRPCHandlers(g *guards, o *options) *grpcHandlers {
	return &grpcHandlers{guards: g, options: o, request: awaitedRequest(&g.config), reader: awaitedReader(&g.config)}
}

func (h *grpcHandlers) newMethod(service, name string, stream grpc.StreamDesc) *method {
	kind := "unary"
	if stream.ClientStreams {
		kind = "bidi_stream"
	} else if stream.ServerStreams {
		kind = "server_stream"
	}
	isSolver := service == pb.SolverService_ServiceDesc.ServiceName
	return &method{
		service: service, name: name, metrics: h.metrics.forMethod(kind, service, name),
		isSolver: isSolver, isHealth: service == healthpb.Health_ServiceDesc.ServiceName,
		isStream: stream.ServerStreams, isTrace: isSolver && stream.ServerStreams,
	}
}

// allAsStreams returns desc with guarded handlers, for a server of our own.
func (h *grpcHandlers) allAsStreams(desc grpc.ServiceDesc) *grpc.ServiceDesc {
	streams, intercept := h.guardedStreams(desc), h.options.unaryInterceptor()
	for _, unary := range desc.Methods {
		streams = append(streams, h.guarded(desc.ServiceName, grpc.StreamDesc{
			StreamName: unary.MethodName,
			Handler: func(srv any, stream grpc.ServerStream) error {
				res, err := unary.Handler(srv, stream.Context(), stream.RecvMsg, intercept)
				if err != nil {
					return err
				}
				return stream.SendMsg(res)
			},
		}))
	}
	desc.Methods, desc.Streams = nil, streams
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
	desc.Methods, desc.Streams = methods, h.guardedStreams(desc)
	return &desc
}

func (h *grpcHandlers) guardedStreams(desc grpc.ServiceDesc) (streams []grpc.StreamDesc) {
	for _, stream := range desc.Streams {
		stream.Handler = h.options.intercepted(&grpc.StreamServerInfo{
			FullMethod:     "/" + desc.ServiceName + "/" + stream.StreamName,
			IsClientStream: stream.ClientStreams, IsServerStream: stream.ServerStreams,
		}, stream.Handler)
		streams = append(streams, h.guarded(desc.ServiceName, stream))
	}
	return streams
}

func (h *grpcHandlers) guarded(service string, desc grpc.StreamDesc) grpc.StreamDesc {
	m, handler := h.newMethod(service, desc.StreamName, desc), desc.Handler
	desc.Handler = func(srv any, stream grpc.ServerStream) error {
		s := h.newStream(stream.Context(), m, stream)
		return s.run(func() error { return handler(srv, s) })
	}
	return desc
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
	s.id, s.authorization = requestID(md[requestIDKey]), md["authorization"]
	for key, values := range md {
		for _, value := range values {
			const entryBytes = 160 // in grpc-go's map and in copies of it
			s.metadataBytes += int64(len(key) + len(value) + entryBytes)
		}
	}
	s.setTrailer = func(key, value string) {
		_ = grpc.SetTrailer(ctx, metadata.MD{key: {value}}) // fails only if the call has ended
	}
	if h.useWire {
		s.wire, _ = wireOf(ctx)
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
		s.await(s.handlers.request)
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
