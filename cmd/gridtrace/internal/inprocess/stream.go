package inprocess

import (
	"cmp"
	"context"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// repliesAhead is how far a handler may run ahead of its reader. A few messages
// let the two work at the same time, and keep the memory constant.
const repliesAhead = 8

// A call is what the two ends of a stream share.
type call struct {
	ctx     context.Context //nolint:containedctx // as in every stream
	replies chan any        // closed when the handler has returned
}

func (c call) Context() context.Context { return c.ctx }

func (c call) cancelled() error { return status.FromContextError(c.ctx.Err()).Err() }

type clientStream struct {
	call
	serve func(grpc.ServerStream) error
	err   error // the handler's; set before replies is closed
}

func (s *clientStream) SendMsg(req any) error {
	go func() {
		defer close(s.replies)
		s.err = s.serve(serverStream{call: s.call, req: req})
	}()
	return nil
}

func (s *clientStream) RecvMsg(into any) error {
	if err := s.cancelled(); err != nil {
		return err
	}
	select {
	case reply, open := <-s.replies:
		if !open {
			return cmp.Or(s.err, io.EOF)
		}
		handOver(into, reply)
		return nil
	case <-s.ctx.Done():
		return s.cancelled()
	}
}

func (*clientStream) CloseSend() error             { return nil }
func (*clientStream) Header() (metadata.MD, error) { return metadata.MD{}, nil }
func (*clientStream) Trailer() metadata.MD         { return nil }

type serverStream struct {
	call
	req any
}

func (s serverStream) RecvMsg(into any) error {
	handOver(into, s.req)
	return nil
}

func (s serverStream) SendMsg(reply any) error {
	select {
	case s.replies <- reply:
		return nil
	case <-s.ctx.Done():
		return s.cancelled()
	}
}

func (serverStream) SetHeader(metadata.MD) error  { return nil }
func (serverStream) SendHeader(metadata.MD) error { return nil }
func (serverStream) SetTrailer(metadata.MD)       {}
