package server

// A request is taken in by steps, and the call is charged before each: for its
// bytes as they arrive, for what they inflate to, and for what they decode to.

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/service/internal/buffers"
	"github.com/gridtrace/gridtrace/service/internal/calls"
	"github.com/gridtrace/gridtrace/service/internal/fieldcount"
	"github.com/gridtrace/gridtrace/solver/grid"
)

const (
	// streamWindow is how much a client may send before the server reads any of it.
	streamWindow = 128 << 10
	// After its first window, a request is read in parts of these sizes, and of half
	// of what has come before. That is all that a slow sender holds beyond what it has sent.
	leastPart, largestPart = 1 << 20, 4 << 20
	inflaterBytes          = 64 << 10
)

func malformed(cause string) error {
	return fault.Invalid(fault.MalformedRequest, &grid.InputError{Field: "request", Cause: cause})
}

// receiveRequest fills req, and returns a status for interceptors to see.
func (s *guardedStream) receiveRequest(req proto.Message) error {
	read := s.readFromWire
	if s.wire == nil {
		read = s.readPublicly
	}
	s.await(s.handlers.requestDue)
	data, err := read()
	s.proceed()
	if err == nil {
		err = s.decode(s.ctx, data, req, s.handlers.config.Limits)
	}
	return calls.Status(err)
}

// readPublicly has grpc-go decode the request as a message without fields, which
// leaves its bytes as they are.
func (s *guardedStream) readPublicly() (*[]byte, error) {
	var raw emptypb.Empty
	if err := s.receivePublicly(&raw); err != nil {
		return nil, err
	}
	data := []byte(raw.ProtoReflect().GetUnknown())
	if limit := s.handlers.config.MaxRequestBytes; len(data) > limit {
		return nil, fault.TooManyBytes(limit)
	}
	return &data, nil
}

func (s *guardedStream) readFromWire() (*[]byte, error) {
	return s.readFramed(s.ctx, s.wire.ReadMessageHeader, s.wire.RecvCompress(), s.handlers.config.MaxRequestBytes)
}

// readFramed reads a request that is one message after its flags and its length,
// as gRPC, gRPC-Web and the streams of Connect all send it.
func (c *call) readFramed(ctx context.Context, readFull func([]byte) error, encoding string, limit int) (*[]byte, error) {
	prefix := make([]byte, 5)
	if err := readFull(prefix); err != nil {
		return nil, readError(err)
	}
	compressed, size := prefix[0] != 0, int64(binary.BigEndian.Uint32(prefix[1:]))
	switch {
	case prefix[0] == '{':
		return nil, malformed("has no length before it; send plain JSON as application/json")
	case size > int64(limit):
		return nil, fault.TooManyBytes(limit)
	case compressed && (prefix[0] != 1 || encoding != "gzip"):
		return nil, malformed("is marked as compressed, but not with gzip")
	}
	data, err := c.readMessage(ctx, int(size), readFull)
	if err != nil {
		return nil, err
	}
	switch err := readFull(prefix[:1]); {
	case err == nil:
		return nil, malformed("is followed by another message")
	case !errors.Is(err, io.EOF):
		return nil, readError(err)
	}
	c.proceed()
	if !compressed {
		return data, nil
	}
	return c.inflate(ctx, data, limit)
}

func readError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return malformed("is missing or cut short")
	}
	if status.Code(err) == codes.DeadlineExceeded || errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return context.Canceled // by the caller, or with its connection
}

// readMessage reads size bytes through readFull, into a buffer from package buffers.
func (c *call) readMessage(ctx context.Context, size int, readFull func([]byte) error) (*[]byte, error) {
	var parts []*[]byte
	read, next := 0, streamWindow
	for size-read > next {
		// The transport may have a copy of the part, and a window's worth more.
		if err := c.hold(ctx, admission.Receiving, int64(read+2*next+streamWindow)); err != nil {
			return nil, err
		}
		part := buffers.Get(next)
		if err := readFull(*part); err != nil {
			return nil, readError(err)
		}
		parts, read = append(parts, part), read+next
		half := 1 << bits.Len(uint(read/4)) // a power of two, which wastes no buffer
		next = min(max(half, leastPart), largestPart)
	}

	// The last part goes straight to its place, which spares most requests a copy.
	held := buffers.Capacity(size)
	if size > streamWindow/2 {
		held += size - read + streamWindow
	}
	if err := c.hold(ctx, admission.Receiving, int64(held+read)); err != nil {
		return nil, err
	}
	data, at := buffers.Get(size), 0
	for _, part := range parts {
		at += copy((*data)[at:], *part)
		buffers.Put(part)
	}
	if parts != nil {
		c.Memory.Shrink(c.baseBytes + int64(held))
	}
	if err := readFull((*data)[read:]); err != nil {
		return nil, readError(err)
	}
	return data, nil
}

// inflate trusts the size that gzip notes at its end only as far as to make room
// for it: a request that holds more is refused.
func (c *call) inflate(ctx context.Context, buffer *[]byte, limit int) (*[]byte, error) {
	defer buffers.Put(buffer)
	packed := *buffer
	if len(packed) < 4 {
		return nil, malformed("is not valid gzip")
	}
	size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	switch {
	case err != nil:
		return nil, malformed("is not valid gzip")
	case size > int64(limit):
		return nil, fault.TooManyBytes(limit)
	}
	if err := c.hold(ctx, admission.Preparing, int64(cap(packed)+inflaterBytes+buffers.Capacity(int(size)))); err != nil {
		return nil, err
	}
	data := buffers.Get(int(size))
	_, err = io.ReadFull(reader, *data)
	extra, end := reader.Read(make([]byte, 1))
	if err != nil || extra > 0 || !errors.Is(end, io.EOF) {
		return nil, malformed("is not one valid gzip member")
	}
	return data, nil
}

// decode takes a buffer for package buffers, and leaves the call charged for req.
func (c *call) decode(ctx context.Context, data *[]byte, req proto.Message, limits grid.Limits) error {
	defer func() {
		if c.kept == nil {
			buffers.Put(data)
		}
	}()
	descriptor := req.ProtoReflect().Descriptor()
	count, err := fieldcount.Of(*data, descriptor, limits)
	if errors.Is(err, fieldcount.ErrMalformed) {
		return malformed(err.Error())
	} else if err != nil {
		return err
	}
	return c.decodeCounted(ctx, cap(*data), &count, func() error {
		if c.unmarshal(data, req, count.Listed()) != nil {
			return malformed("is not a valid " + string(descriptor.Name()) + "; strings must be UTF-8")
		}
		return nil
	})
}

// unmarshal picks the quickest way to decode a request whose lists have so many entries.
func (c *call) unmarshal(data *[]byte, req proto.Message, listed int) error {
	const manyBombs = 16
	if chain, ok := req.(*pb.SolveChainRequest); ok && listed >= manyBombs {
		return unmarshalBombs(*data, chain, listed)
	}
	if flat, ok := req.(flatRequest); ok && c.ownsRequest {
		if shared, err := unmarshalSharingCells(*data, flat); shared {
			c.kept = data
			return err
		}
	}
	return proto.Unmarshal(*data, req)
}

// decodeCounted runs unmarshal when the call has room for what it will make.
func (c *call) decodeCounted(ctx context.Context, encodedBytes int, count *fieldcount.Count, unmarshal func() error) error {
	c.AllFieldsKnown = count.AllKnown()
	if err := c.hold(ctx, admission.Preparing, int64(encodedBytes)+count.DecoderBytes()+count.DecodedBytes()); err != nil {
		return err
	}
	if err := unmarshal(); err != nil {
		return err
	}
	if c.kept == nil {
		c.Memory.Shrink(c.baseBytes + count.DecodedBytes())
	}
	return nil
}
