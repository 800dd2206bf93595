package server

// grpc-go reads and decodes a unary request before any interceptor runs. The
// solver's calls are turned inside out: the interceptors run first, and the
// request is then read, sized up and decoded in steps, each admitted on its own.

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// admitting returns a copy of desc whose handlers get requests from an intake.
func (s *Server) admitting(desc grpc.ServiceDesc) *grpc.ServiceDesc {
	desc.Methods, desc.Streams = slices.Clone(desc.Methods), slices.Clone(desc.Streams)
	for i, method := range desc.Methods {
		name := "/" + desc.ServiceName + "/" + method.MethodName
		desc.Methods[i].Handler = func(srv any, ctx context.Context, _ func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
			return intercept(ctx, nil, &grpc.UnaryServerInfo{Server: srv, FullMethod: name}, func(ctx context.Context, _ any) (any, error) {
				in := s.newIntake(ctx)
				defer in.pass.release()
				return method.Handler(srv, ctx, func(req any) error { return in.receive(ctx, req) }, nil)
			})
		}
	}
	for i, method := range desc.Streams {
		desc.Streams[i].Handler = func(srv any, stream grpc.ServerStream) error {
			in := s.newIntake(stream.Context())
			defer in.pass.release()
			s.metrics.openTraces.Inc()
			defer s.metrics.openTraces.Dec()
			return method.Handler(srv, intakeStream{stream, in})
		}
	}
	return &desc
}

type intakeStream struct {
	grpc.ServerStream
	in *intake
}

func (s intakeStream) RecvMsg(req any) error { return s.in.receive(s.Context(), req) }

// An intake takes in the request of one call.
type intake struct {
	*Server
	*call
	pass pass
}

func (s *Server) newIntake(ctx context.Context) *intake {
	return &intake{Server: s, call: callFrom(ctx), pass: pass{gate: s.gate}}
}

// receive fills req and returns when the call may run.
func (in *intake) receive(ctx context.Context, req any) error {
	if in.closing.Err() != nil {
		return errShuttingDown()
	}
	data, err := in.read(ctx)
	if err != nil {
		return fault.Status(err)
	}
	size := data.Len()
	message := req.(proto.Message) //nolint:forcetypeassert // generated handlers pass nothing else
	items, err := in.decode(ctx, data, message)
	if err != nil {
		return fault.Status(err)
	}
	return fault.Status(in.pass.admitWork(ctx, size, items, estimate(message, in.config.Limits)))
}

func malformed(cause string) error {
	return fault.Invalid(fault.MalformedRequest, &grid.InputError{Field: "request", Cause: cause})
}

// read returns the bytes of the request. Until its size is known, the call holds
// nothing that another could want.
func (in *intake) read(ctx context.Context) (mem.Buffer, error) {
	limit := in.config.MaxRequestBytes
	defer in.abortAfter(in.config.ReceiveTimeout, func() error {
		return fault.Unavailable(fault.RequestStalled, "the request did not arrive within %v (--receive-timeout)", in.config.ReceiveTimeout)
	}).Stop()

	var header [5]byte
	if err := in.wire.ReadMessageHeader(header[:]); err != nil {
		return nil, readError(err)
	}
	compressed, size := header[0] != 0, int64(binary.BigEndian.Uint32(header[1:]))
	switch {
	case size > int64(limit):
		return nil, fault.TooManyBytes(limit)
	case compressed && (header[0] != 1 || in.wire.RecvCompress() != "gzip"):
		return nil, malformed("is marked as compressed, but not with gzip")
	}
	room := size
	if compressed && size > smallRequest {
		room = int64(limit) // only its last bytes tell how large it really is
	}
	if err := in.pass.admitBytes(ctx, room); err != nil {
		return nil, err
	}
	frames, err := in.wire.Read(int(size))
	if err != nil {
		return nil, readError(err)
	}
	defer frames.Free()
	if err := in.wire.ReadMessageHeader(header[:]); err == nil {
		return nil, malformed("is followed by another message")
	} else if !errors.Is(err, io.EOF) {
		return nil, readError(err)
	}
	if compressed {
		return in.inflate(ctx, frames.Materialize())
	}
	return frames.MaterializeToBuffer(mem.DefaultBufferPool()), nil
}

func readError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return malformed("is missing or cut short")
	}
	if status.Code(err) == codes.DeadlineExceeded {
		return context.DeadlineExceeded
	}
	return context.Canceled // by the caller, or with its connection
}

// inflate trusts the size that gzip notes at its end only as far as to make room
// for it: a request that holds more is refused.
func (in *intake) inflate(ctx context.Context, packed []byte) (mem.Buffer, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, malformed("is not valid gzip")
	}
	size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	if size > int64(in.config.MaxRequestBytes) {
		return nil, fault.TooManyBytes(in.config.MaxRequestBytes)
	}
	if len(packed) <= smallRequest {
		if err := in.pass.admitBytes(ctx, size); err != nil {
			return nil, err
		}
	}
	data := make([]byte, size)
	_, err = io.ReadFull(reader, data)
	if n, end := reader.Read(make([]byte, 1)); err != nil || n > 0 || !errors.Is(end, io.EOF) {
		return nil, malformed("is not one valid gzip member")
	}
	return mem.SliceBuffer(data), nil
}

// decode frees data, and returns the number of list items that it held.
func (in *intake) decode(ctx context.Context, data mem.Buffer, req proto.Message) (int, error) {
	defer data.Free()
	census, err := takeCensus(data.ReadOnlyData(), req.ProtoReflect().Descriptor(), in.config.Limits)
	if err != nil {
		return 0, err
	}
	in.tally.AllFieldsKnown = census.unknown == 0
	if err := in.pass.admitItems(ctx, census.items()); err != nil {
		return 0, err
	}
	if proto.Unmarshal(data.ReadOnlyData(), req) != nil {
		return 0, malformed("is not a valid " + string(req.ProtoReflect().Descriptor().Name()) + "; strings must be UTF-8")
	}
	return census.items(), nil
}
