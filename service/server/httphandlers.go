package server

// connect-go picks the protocol, and writes replies and errors in it. It would
// read a request whole before anything could be charged, so a call reads its own.
// The handlers and the interceptors are gRPC's, and see a gRPC stream.

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"mime"
	"net/http"
	"slices"
	"strings"

	"connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

var servicePath = "/" + pb.SolverService_ServiceDesc.ServiceName + "/"

// The media types of Connect and gRPC-Web.
var (
	unaryTypes   = []string{"application/json", "application/proto"}
	streamTypes  = []string{"application/connect+json", "application/connect+proto"}
	grpcWebTypes = []string{"application/grpc-web", "application/grpc-web+proto", "application/grpc-web+json"}
)

// httpHandlers put the calls of the HTTP listener inside the guards.
type httpHandlers struct {
	*guards
	options *options
	routes  map[route]http.Handler
	names   []string // of the methods
}

type route struct{ path, mediaType string }

func newHTTPHandlers(g *guards, o *options, solver pb.SolverServiceServer) *httpHandlers {
	h := &httpHandlers{guards: g, options: o, routes: map[route]http.Handler{}}
	desc := pb.SolverService_ServiceDesc
	for _, stream := range o.asStreams(desc) {
		m := g.newMethod(desc.ServiceName, stream.StreamName, stream)
		handle := func(s grpc.ServerStream) error { return stream.Handler(solver, s) }
		h.names = append(h.names, m.name)
		if m.isStream {
			h.add(m, handle, connect.StreamTypeServer, slices.Concat(streamTypes, grpcWebTypes))
			// To connect-go, a stream of JSON lines is a unary call with one long reply.
			h.add(m, handle, connect.StreamTypeUnary, []string{"application/json"})
		} else {
			h.add(m, handle, connect.StreamTypeUnary, slices.Concat(unaryTypes, grpcWebTypes))
		}
	}
	return h
}

type httpStreamKey struct{}

func (h *httpHandlers) add(m *method, handle func(grpc.ServerStream) error, kind connect.StreamType, mediaTypes []string) {
	server, mux := connect.NewServer(), http.NewServeMux()
	server.Register(connect.Method{
		Spec: connect.Spec{Procedure: servicePath + m.name, StreamType: kind},
		Handler: func(ctx context.Context, _ connect.Spec, replies connect.ServerStream) error {
			return ctx.Value(httpStreamKey{}).(*httpStream).run(ctx, replies, handle) //nolint:forcetypeassert // set below
		},
	})
	// Replies are never compressed, since a compressor takes more than a small call may.
	connecthttp.Mount(mux, server, connecthttp.WithCompressMinBytes(math.MaxInt),
		connecthttp.WithCodecs(passThrough(connect.CodecNameProto), passThrough(connect.CodecNameJSON)))
	for _, mediaType := range mediaTypes {
		h.routes[route{servicePath + m.name, mediaType}] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Header.Set("Content-Type", mediaType) // without parameters, which connect-go would take for another codec
			s := h.newStream(w, r, m, mediaType)
			mux.ServeHTTP(s.writer, r.WithContext(context.WithValue(r.Context(), httpStreamKey{}, s)))
			s.writer.endLine()
		})
	}
}

func (h *httpHandlers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // no route has the empty type
	switch handler := h.routes[route{r.URL.Path, mediaType}]; {
	case h.routes[route{r.URL.Path, "application/json"}] == nil:
		h.refuseHTTP(w, r, http.StatusNotFound, unknownMethod, "no such method; POST to %s followed by one of %s", servicePath, strings.Join(h.names, ", "))
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		h.refuseHTTP(w, r, http.StatusMethodNotAllowed, unreadable, "send the request with POST")
	case handler == nil:
		h.refuseHTTP(w, r, http.StatusUnsupportedMediaType, unreadable,
			"send the header Content-Type: application/json, or the type of this method in Connect or gRPC-Web, not %.64q", mediaType)
	default:
		handler.ServeHTTP(w, r)
	}
}

// refuseHTTP turns away a request that is no call of the service, with an error
// in Connect's JSON.
func (g *guards) refuseHTTP(w http.ResponseWriter, r *http.Request, httpStatus int, reason, format string, args ...any) {
	code := codes.Unimplemented
	if httpStatus == http.StatusForbidden {
		code = codes.PermissionDenied
	}
	g.noteRefusal(r.Context(), r.Header.Values(requestIDKey), r.URL.Path, code, reason)
	dropBody(w, r)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(httpStatus)
	_ = json.NewEncoder(w).Encode(map[string]string{"code": connect.Code(code).String(), "message": fmt.Sprintf(format, args...)}) // fails only if the client is gone
}

// connectError returns a status error in connect-go's form.
func connectError(err error) error {
	if err == nil {
		return nil
	}
	st := status.Convert(err).Proto()
	converted := connect.NewError(connect.Code(st.GetCode()), st.GetMessage())
	for _, detail := range st.GetDetails() {
		converted = converted.WithDetail(&connect.ErrorDetail{Type: string(detail.MessageName()), Value: detail.GetValue()})
	}
	return converted
}
