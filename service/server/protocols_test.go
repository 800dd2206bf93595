package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"connectrpc.com/connect/v2/connectproto"
	spb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// protocols make a connection to a server in each way that there is.
var protocols = map[string]func(*fixture) grpc.ClientConnInterface{
	"gRPC":           func(f *fixture) grpc.ClientConnInterface { return f.conn },
	"Connect":        overConnect(),
	"Connect, gzip":  overConnect(connecthttp.WithSendGzip()),
	"Connect JSON":   overConnect(connecthttp.WithProtoJSON()),
	"gRPC-Web":       overConnect(connecthttp.WithGRPCWeb()),
	"gRPC-Web, JSON": overConnect(connecthttp.WithGRPCWeb(), connecthttp.WithProtoJSON(), connecthttp.WithSendGzip()),
	"JSON lines":     func(f *fixture) grpc.ClientConnInterface { return plainConn{f} },
}

// inEachProtocol runs a test against a new server for each protocol.
func inEachProtocol(t *testing.T, change func(*Config), test func(*testing.T, *fixture), opts ...Option) {
	for name, dial := range protocols {
		t.Run(name, func(t *testing.T) {
			f := start(t, change, opts...)
			f.client = pb.NewSolverServiceClient(dial(f))
			test(t, f)
		})
	}
}

func (f *fixture) url() string { return "http://" + f.HTTPAddr().String() }

func overConnect(options ...connecthttp.Option) func(*fixture) grpc.ClientConnInterface {
	return func(f *fixture) grpc.ClientConnInterface {
		return connectConn{connect.NewClient(connecthttp.NewTransport(f.web, f.url(), append(options, connecthttp.WithReadMaxBytes(0))...))}
	}
}

// A connectConn calls with connect-go's client.
type connectConn struct{ client *connect.Client }

func withHeaders(ctx context.Context) context.Context {
	md, _ := metadata.FromOutgoingContext(ctx)
	ctx, info := connect.NewClientContext(ctx)
	for key, values := range md {
		info.RequestHeader().SetValues(key, values)
	}
	return ctx
}

func (c connectConn) Invoke(ctx context.Context, method string, req, res any, _ ...grpc.CallOption) error {
	return statusOf(c.client.CallUnary(withHeaders(ctx), connect.Spec{Procedure: method}, req, res))
}

func (c connectConn) NewStream(ctx context.Context, _ *grpc.StreamDesc, method string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	return &clientStream{open: func(req any) (func(any) error, error) {
		stream, err := c.client.CallServerStream(withHeaders(ctx), connect.Spec{Procedure: method, StreamType: connect.StreamTypeServer}, req)
		if err != nil {
			return nil, statusOf(err)
		}
		context.AfterFunc(ctx, func() { _ = stream.Close() })
		return func(m any) error { return statusOf(stream.Receive(m)) }, nil
	}}, nil
}

func statusOf(err error) error {
	e, ok := errors.AsType[*connect.Error](err)
	if !ok || errors.Is(err, io.EOF) {
		return err
	}
	st := &spb.Status{Code: int32(e.Code()), Message: e.Message()}
	for _, detail := range e.Details() {
		st.Details = append(st.Details, connectproto.ErrorDetailToAny(detail))
	}
	return status.ErrorProto(st)
}

type clientStream struct {
	grpc.ClientStream
	open    func(req any) (receive func(any) error, _ error)
	receive func(any) error
}

func (s *clientStream) SendMsg(req any) (err error) {
	s.receive, err = s.open(req)
	return err
}

func (s *clientStream) RecvMsg(m any) error { return s.receive(m) }
func (*clientStream) CloseSend() error      { return nil }

// A plainConn calls as curl or fetch would. It sends its bodies in chunks.
type plainConn struct{ *fixture }

func (c plainConn) post(ctx context.Context, method string, req any) (func(any) error, error) {
	body, _ := protojson.Marshal(req.(proto.Message))
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, c.url()+method, bufio.NewReader(bytes.NewReader(body)))
	request.Header = http.Header{"Content-Type": {"application/json; charset=UTF-8"}, "Accept": {"application/x-ndjson"}}
	md, _ := metadata.FromOutgoingContext(ctx)
	for key, values := range md {
		request.Header.Add(key, values[0])
	}
	res, err := c.web.Do(request)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = res.Body.Close() })
	lines := bufio.NewReader(res.Body)
	return func(m any) error {
		line, err := lines.ReadString('\n')
		if failure, isLast := strings.CutPrefix(line, `{"error":`); isLast && err == nil {
			return statusOfJSON(strings.TrimSuffix(failure, "}\n"))
		}
		switch {
		case err != nil && line != "":
			return fmt.Errorf("a torn line: %.100q", line)
		case err != nil:
			return err
		case res.StatusCode != http.StatusOK:
			return statusOfJSON(line)
		}
		return protojson.Unmarshal([]byte(line), m.(proto.Message))
	}, nil
}

func (c plainConn) Invoke(ctx context.Context, method string, req, res any, _ ...grpc.CallOption) error {
	receive, err := c.post(ctx, method, req)
	if err != nil {
		return err
	}
	return receive(res)
}

func (c plainConn) NewStream(ctx context.Context, _ *grpc.StreamDesc, method string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	return &clientStream{open: func(req any) (func(any) error, error) { return c.post(ctx, method, req) }}, nil
}

func statusOfJSON(text string) error {
	var wire struct {
		Code    connect.Code
		Message string
		Details []struct{ Type, Value string }
	}
	if err := json.Unmarshal([]byte(text), &wire); err != nil {
		return err
	}
	e := connect.NewError(wire.Code, wire.Message)
	for _, detail := range wire.Details {
		value, _ := connect.DecodeBinaryHeader(detail.Value)
		e = e.WithDetail(&connect.ErrorDetail{Type: detail.Type, Value: value})
	}
	return statusOf(e)
}
