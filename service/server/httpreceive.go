package server

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/service/internal/buffers"
	"github.com/gridtrace/gridtrace/service/internal/calls"
	"github.com/gridtrace/gridtrace/service/internal/fieldcount"
)

func (s *httpStream) RecvMsg(m any) error {
	req, ok := m.(proto.Message)
	if !ok {
		return fmt.Errorf("%T is not a protobuf message", m)
	}
	s.await(s.handlers.requestDue)
	data, err := s.readBody()
	s.proceed()
	switch {
	case err != nil:
	case s.isJSON:
		err = s.decodeJSON(data, req)
	default:
		err = s.decode(s.ctx, data, req, s.handlers.config.Limits)
	}
	if err == nil {
		s.method.metrics.received.Inc()
	}
	return calls.Status(err)
}

func (s *httpStream) readBody() (data *[]byte, err error) {
	header, length, limit := s.request.Header, s.request.ContentLength, s.handlers.config.MaxRequestBytes
	switch {
	case s.isFramed:
		encoding := cmp.Or(header.Get("Connect-Content-Encoding"), header.Get("Grpc-Encoding"))
		data, err = s.readFramed(s.ctx, s.readFull, encoding, limit)
	case length > int64(limit):
		return nil, fault.TooManyBytes(limit)
	case length < 0:
		data, err = s.readToEnd(limit)
	default:
		data, err = s.readMessage(s.ctx, int(length), s.readFull)
	}
	s.received = err == nil
	if s.received && !s.isFramed && header.Get("Content-Encoding") == "gzip" {
		s.proceed()
		return s.inflate(s.ctx, data, limit)
	}
	return data, err
}

func (s *httpStream) readFull(data []byte) error {
	return s.unlessAborted(func() error {
		_, err := io.ReadFull(s.request.Body, data)
		return err
	})
}

// readToEnd reads a body that does not state its length, in parts that grow.
func (s *httpStream) readToEnd(limit int) (*[]byte, error) {
	var parts [][]byte
	read := 0
	for ended := false; !ended; {
		next := min(max(read, 4<<10), largestPart)
		if err := s.hold(s.ctx, admission.Receiving, int64(read+next)); err != nil {
			return nil, err
		}
		part := bytes.NewBuffer(make([]byte, 0, next+bytes.MinRead))
		err := s.unlessAborted(func() error {
			_, err := part.ReadFrom(io.LimitReader(s.request.Body, int64(next)))
			return err
		})
		if err != nil {
			return nil, readError(err)
		}
		parts, read, ended = append(parts, part.Bytes()), read+part.Len(), part.Len() < next
		if read > limit {
			return nil, fault.TooManyBytes(limit)
		}
	}
	if err := s.hold(s.ctx, admission.Preparing, int64(2*read+min(read, largestPart))); err != nil {
		return nil, err
	}
	return new(bytes.Join(parts, nil)), nil
}

// decodeJSON is [call.decode] for JSON.
func (s *httpStream) decodeJSON(buffer *[]byte, req proto.Message) error {
	defer buffers.Put(buffer)
	data := bytes.TrimPrefix(*buffer, []byte("\ufeff")) // which Windows editors put first
	count, err := fieldcount.OfJSON(data, req.ProtoReflect().Descriptor(), s.handlers.config.Limits)
	if e, ok := errors.AsType[*fieldcount.JSONError](err); ok {
		if e.UnknownField {
			return fault.Invalid(fault.UnknownField, &e.InputError)
		}
		return fault.Invalid(fault.MalformedRequest, &e.InputError)
	} else if err != nil {
		return err
	}
	return s.decodeCounted(s.ctx, cap(*buffer), &count, func() error {
		if err := protojson.Unmarshal(data, req); err != nil {
			// The library's prefix varies between builds, and its text can quote a whole value.
			cause := strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:"))
			return malformed(fmt.Sprintf("is not valid as JSON of a %s: %.200s", req.ProtoReflect().Descriptor().Name(), cause))
		}
		return nil
	})
}
