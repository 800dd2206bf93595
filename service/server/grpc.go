package server

import (
	"context"
	"runtime"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/gzip" // lets clients compress
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/stats"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// The reasons under which calls are counted that a transport refuses by itself.
const (
	unknownMethod = "UNKNOWN_METHOD"
	unreadable    = "UNREADABLE"
)

// A grpcServer puts every service that is registered on it inside the guards.
type grpcServer struct {
	*grpc.Server
	handlers *grpcHandlers
	methods  map[string]bool // by full name
}

func (s *Server) newGRPCServer(ctx context.Context, o *options, solver pb.SolverServiceServer) *grpcServer {
	g := &grpcServer{handlers: newGRPCHandlers(s.guards, o), methods: map[string]bool{}}
	receiveLimit := streamWindow / 2 // for health and reflection
	if err := o.checkWire(); err == nil {
		g.handlers.useWire = true
	} else {
		receiveLimit = s.config.MaxRequestBytes
		s.log.WarnContext(ctx, "this version of grpc-go hides what the memory budget needs: "+
			"requests being read and replies being sent are outside it", "grpc_go", grpc.Version, "error", err.Error())
	}
	settings := []grpc.ServerOption{
		grpc.ForceServerCodecV2(codec{}),
		grpc.StatsHandler(earlyRefusals{g}),
		grpc.MaxConcurrentStreams(uint32(s.config.MaxStreams)),
		grpc.MaxRecvMsgSize(receiveLimit),
		grpc.MaxHeaderListSize(32 << 10),
		// A window that grew by itself would buffer megabytes for each call that
		// waits to be admitted. Reading a message opens it as far as needed.
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(16 << 20),
		grpc.ReadBufferSize(readBufferBytes),
		grpc.ConnectionTimeout(5 * time.Second),
		// With no grace period given, calls outlive their connection's age.
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: 20 * time.Second, MaxConnectionAge: s.config.MaxConnectionAge}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Nanosecond, PermitWithoutStream: true}),
		// Workers keep their grown stacks, which a small call would otherwise pay for.
		grpc.NumStreamWorkers(uint32(16 * runtime.GOMAXPROCS(0))),
	}
	if s.config.TLSCert != "" {
		settings = append(settings, grpc.Creds(s.certificates.credentials()))
	}
	if o.spans != nil {
		settings = append(settings, grpc.StatsHandler(o.spans))
	}
	g.Server = grpc.NewServer(settings...)
	g.RegisterService(&pb.SolverService_ServiceDesc, solver)
	g.RegisterService(&healthpb.Health_ServiceDesc, s.health)
	reflection.Register(g) // v1 and v1alpha
	return g
}

func (g *grpcServer) RegisterService(desc *grpc.ServiceDesc, implementation any) {
	guarded := g.handlers.allAsStreams(*desc)
	for _, stream := range guarded.Streams {
		g.methods["/"+desc.ServiceName+"/"+stream.StreamName] = true
	}
	g.Server.RegisterService(guarded, implementation)
}

// earlyRefusals reports the calls that grpc-go turns away before any handler runs.
type earlyRefusals struct{ *grpcServer }

func (e earlyRefusals) HandleRPC(ctx context.Context, event stats.RPCStats) {
	header, ok := event.(*stats.InHeader)
	if !ok {
		return
	}
	var reason string
	switch name := header.Compression; {
	case !e.methods[header.FullMethod]:
		reason = unknownMethod
	case name != "" && name != encoding.Identity && encoding.GetCompressor(name) == nil:
		reason = unreadable
	default:
		return
	}
	e.handlers.noteRefusal(ctx, header.Header[requestIDKey], header.FullMethod, codes.Unimplemented, reason)
}

func (earlyRefusals) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (earlyRefusals) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (earlyRefusals) HandleConn(context.Context, stats.ConnStats)                       {}
