// Package inprocess connects a gRPC client to a service in the same process.
//
// Messages are handed over, neither marshalled nor copied, so the sender must not
// change one afterwards. Metadata and call options are ignored, and the service
// sees the caller's own context.
package inprocess

import (
	"context"
	"reflect"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A Conn is a [grpc.ClientConnInterface] that calls the handlers of one service.
type Conn struct {
	service any
	unary   map[string]grpc.MethodHandler
	streams map[string]grpc.StreamHandler
}

// New returns a connection to a service that implements desc. It offers the
// unary and the server-streaming methods.
func New(desc *grpc.ServiceDesc, service any) *Conn {
	c := &Conn{service: service, unary: map[string]grpc.MethodHandler{}, streams: map[string]grpc.StreamHandler{}}
	prefix := "/" + desc.ServiceName + "/"
	for _, method := range desc.Methods {
		c.unary[prefix+method.MethodName] = method.Handler
	}
	for _, stream := range desc.Streams {
		if !stream.ClientStreams {
			c.streams[prefix+stream.StreamName] = stream.Handler
		}
	}
	return c
}

// InProcess tells package client that packing a message would gain nothing.
func (*Conn) InProcess() {}

// Invoke runs a unary method on the caller's goroutine.
func (c *Conn) Invoke(ctx context.Context, method string, req, res any, _ ...grpc.CallOption) error {
	handler, found := c.unary[method]
	if !found {
		return unimplemented(method)
	}
	decode := func(into any) error {
		handOver(into, req)
		return nil
	}
	reply, err := handler(c.service, ctx, decode, nil)
	if err != nil {
		return err
	}
	handOver(res, reply)
	return nil
}

// NewStream returns a stream whose handler starts when its request is sent. As
// with any gRPC stream, the caller must read it to its end or cancel ctx.
func (c *Conn) NewStream(ctx context.Context, _ *grpc.StreamDesc, method string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	handler, found := c.streams[method]
	if !found {
		return nil, unimplemented(method)
	}
	return &clientStream{
		call:  call{ctx: ctx, replies: make(chan any, repliesAhead)},
		serve: func(stream grpc.ServerStream) error { return handler(c.service, stream) },
	}, nil
}

func unimplemented(method string) error {
	return status.Errorf(codes.Unimplemented, "no method %s in this process", method)
}

// handOver gives the empty message that gRPC's stubs allocate the fields of
// another of its type. The two then share their strings, lists and submessages.
func handOver(to, from any) { reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem()) }
