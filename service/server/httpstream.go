package server

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"connectrpc.com/connect/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"
)

// An httpStream is the [grpc.ServerStream] of a call over HTTP. Like a
// [guardedStream], it charges for what passes through it and does not wait for its
// caller for ever.
type httpStream struct {
	call
	handlers *httpHandlers
	ctx      context.Context //nolint:containedctx // as in every stream

	request *http.Request
	writer  *replyWriter
	replies connect.ServerStream

	isJSON   bool
	isFramed bool // whether each message follows its length
	received bool // whether the request has been read to its end

	pending sync.WaitGroup // a read or a write that an abort has left behind
}

func (h *httpHandlers) newStream(w http.ResponseWriter, r *http.Request, m *method, mediaType string) *httpStream {
	s := &httpStream{
		call:     call{method: m, conn: connectionOf(r), address: r.RemoteAddr, ownsRequest: len(h.options.unary) == 0},
		handlers: h, request: r,
		isJSON: strings.HasSuffix(mediaType, "json"), isFramed: !slices.Contains(unaryTypes, mediaType),
	}
	s.writer = &replyWriter{ResponseWriter: w}
	s.setTrailer = func(string, string) {} // the id is in the header
	return s
}

// run runs the handler inside the guards, and returns its error for connect-go.
func (s *httpStream) run(ctx context.Context, replies connect.ServerStream, handle func(grpc.ServerStream) error) error {
	ctx, cancel := context.WithCancel(s.grpcContext(ctx))
	defer cancel()
	s.replies = replies
	s.interrupt = func(*status.Status) { cancel() }
	_ = s.conn.transport.SetDeadline(time.Time{}) // fails only if it is closed

	s.conn.beginCall()
	err := s.inSpan(ctx, func(ctx context.Context) error {
		return s.handlers.run(ctx, &s.call, func(ctx context.Context) error {
			s.ctx = ctx
			return handle(s)
		})
	})
	s.conn.endCall()

	if !s.received {
		dropBody(s.writer, s.request) // which also ends a read that is pending
	}
	if s.inPieces.Load() {
		s.conn.close() // a large message is not kept for a reader who has stopped
	}
	s.pending.Wait() // its bytes stay charged until the caller reads them or is evicted
	_ = s.conn.transport.SetWriteDeadline(time.Now().Add(s.handlers.config.StallTimeout))
	if err != nil && s.writer.hasLines {
		s.writer.writeLastLine(s.request, connectError(err))
		return nil
	}
	return connectError(err)
}

// grpcContext adds what interceptors expect to find in the context of a call.
func (s *httpStream) grpcContext(ctx context.Context) context.Context {
	md := metadata.MD{":authority": {s.request.Host}}
	for key, values := range s.request.Header {
		md.Append(key, values...)
	}
	s.readMetadata(md)
	caller := &peer.Peer{Addr: s.conn.transport.RemoteAddr(), LocalAddr: s.conn.transport.LocalAddr()}
	if state := s.request.TLS; state != nil {
		caller.AuthInfo = credentials.TLSInfo{State: *state, CommonAuthInfo: credentials.CommonAuthInfo{SecurityLevel: credentials.PrivacyAndIntegrity}}
	}
	ctx = peer.NewContext(metadata.NewIncomingContext(ctx, md), caller)
	return grpc.NewContextWithServerTransportStream(ctx, httpTransport{s})
}

func (s *httpStream) inSpan(ctx context.Context, handle func(context.Context) error) error {
	spans := s.handlers.options.spans
	if spans == nil {
		return handle(ctx)
	}
	began := time.Now()
	ctx = spans.TagRPC(ctx, &stats.RPCTagInfo{FullMethodName: s.request.URL.Path})
	err := handle(ctx)
	spans.HandleRPC(ctx, &stats.End{BeginTime: began, EndTime: time.Now(), Error: err})
	return err
}

// unlessAborted runs a read or a write, which an abort cannot interrupt without
// losing the connection, and with it the status. So an abort leaves it running.
func (s *httpStream) unlessAborted(operation func() error) error {
	done := make(chan error, 1)
	s.pending.Go(func() { done <- operation() })
	select {
	case err := <-done:
		return err
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
}

func (s *httpStream) Context() context.Context { return s.ctx }

func (s *httpStream) SetHeader(md metadata.MD) error {
	addMetadata(md, s.writer.Header().Add)
	return nil
}

// SendHeader leaves the header for the first message, since the status of an
// error before that goes with it.
func (s *httpStream) SendHeader(md metadata.MD) error { return s.SetHeader(md) }

func (s *httpStream) SetTrailer(md metadata.MD) {
	info, _ := connect.CallInfoForServerContext(s.ctx)
	addMetadata(md, info.ResponseTrailer().Add)
}

func addMetadata(md metadata.MD, add func(key, value string)) {
	for key, values := range md {
		for _, value := range values {
			if strings.HasSuffix(key, "-bin") {
				value = connect.EncodeBinaryHeader([]byte(value))
			}
			add(key, value)
		}
	}
}

// An httpTransport lets a unary interceptor set headers and trailers.
type httpTransport struct{ *httpStream }

func (t httpTransport) Method() string { return t.request.URL.Path }

func (t httpTransport) SetTrailer(md metadata.MD) error {
	t.httpStream.SetTrailer(md)
	return nil
}
