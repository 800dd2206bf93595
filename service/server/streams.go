package server

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"github.com/gridtrace/gridtrace/internal/fault"
)

func errShuttingDown() error {
	return fault.Unavailable(fault.ShuttingDown, "the server is shutting down; retry or resume on another")
}

// guardStream ends a stream when the server closes or its reader stalls. Either
// would otherwise hold a handler, and a graceful stop, for ever.
func (s *Server) guardStream(srv any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	c, wait := callFrom(stream.Context()), s.config.StallTimeout
	defer context.AfterFunc(s.closing, func() { c.abort(errShuttingDown()) })()
	stall := c.abortAfter(time.Hour, func() error {
		return fault.Unavailable(fault.ReaderStalled, "the stream was not read for %v (--stall-timeout); resume it", wait)
	})
	stall.Stop()
	return handler(srv, &guardedStream{ServerStream: stream, stall: stall, wait: wait})
}

type guardedStream struct {
	grpc.ServerStream
	stall *time.Timer
	wait  time.Duration
}

// SendMsg blocks while the client has no room, so the timeout applies to each
// message anew and a steady reader never meets it.
func (g *guardedStream) SendMsg(m any) error {
	g.stall.Reset(g.wait)
	defer g.stall.Stop()
	return g.ServerStream.SendMsg(m)
}
