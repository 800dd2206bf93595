package server

import (
	"context"
	"slices"

	"google.golang.org/grpc"
)

// asStreams returns every method of a service as a stream, inside the interceptors
// of its own kind.
func (o *options) asStreams(desc grpc.ServiceDesc) (streams []grpc.StreamDesc) {
	intercept := o.unaryInterceptor()
	for _, unary := range desc.Methods {
		streams = append(streams, grpc.StreamDesc{
			StreamName: unary.MethodName,
			Handler: func(srv any, stream grpc.ServerStream) error {
				res, err := unary.Handler(srv, stream.Context(), stream.RecvMsg, intercept)
				if err != nil {
					return err
				}
				return stream.SendMsg(res)
			},
		})
	}
	for _, stream := range desc.Streams {
		stream.Handler = o.intercepted(&grpc.StreamServerInfo{
			FullMethod:     "/" + desc.ServiceName + "/" + stream.StreamName,
			IsClientStream: stream.ClientStreams, IsServerStream: stream.ServerStreams,
		}, stream.Handler)
		streams = append(streams, stream)
	}
	return streams
}

// unaryInterceptor returns the unary interceptors as one, or nil.
func (o *options) unaryInterceptor() grpc.UnaryServerInterceptor {
	if len(o.unary) == 0 {
		return nil
	}
	return func(ctx context.Context, req any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		for _, intercept := range slices.Backward(o.unary) {
			next := handler
			handler = func(ctx context.Context, req any) (any, error) { return intercept(ctx, req, info, next) }
		}
		return handler(ctx, req)
	}
}

// intercepted returns a handler inside the stream interceptors.
func (o *options) intercepted(info *grpc.StreamServerInfo, handler grpc.StreamHandler) grpc.StreamHandler {
	for _, intercept := range slices.Backward(o.stream) {
		next := handler
		handler = func(srv any, stream grpc.ServerStream) error { return intercept(srv, stream, info, next) }
	}
	return handler
}
