// Package server serves the gridtrace service over gRPC, with health checks,
// reflection, admission control, TLS, tokens, logs, metrics, spans and a clean
// stop.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"google.golang.org/grpc"
	_ "google.golang.org/grpc/encoding/gzip" // lets clients compress
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service"
)

// A Server is listening, and answers once [Server.Serve] is called.
type Server struct {
	config  Config
	log     *slog.Logger
	grpc    *grpc.Server
	health  *health.Server
	gate    *gate
	metrics *metrics
	methods map[string]bool // that are registered, by full name

	listener, metricsListener net.Listener
	flushSpans                func(context.Context) error

	closing context.Context //nolint:containedctx // the server's own lifetime
	close   context.CancelFunc
}

// Listen checks the settings, reads the files that they name and opens the ports.
func Listen(ctx context.Context, config Config, log *slog.Logger) (*Server, error) {
	return listen(ctx, config, log, service.New(config.serviceOptions()))
}

func listen(ctx context.Context, config Config, log *slog.Logger, solver pb.SolverServiceServer) (*Server, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	s := &Server{config: config, log: log, health: health.NewServer(), gate: newGate(&config), metrics: newMetrics()}
	s.closing, s.close = context.WithCancel(context.WithoutCancel(ctx))
	options, err := s.options(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.openPorts(ctx); err != nil {
		return nil, errors.Join(err, s.flushSpans(ctx))
	}
	s.grpc = grpc.NewServer(options...)
	s.grpc.RegisterService(s.admitting(pb.SolverService_ServiceDesc), solver)
	healthpb.RegisterHealthServer(s.grpc, s.health)
	s.health.SetServingStatus(pb.SolverService_ServiceDesc.ServiceName, healthpb.HealthCheckResponse_SERVING)
	reflection.Register(s.grpc) // v1 and v1alpha
	s.metrics.grpc.InitializeMetrics(s.grpc)
	s.methods = map[string]bool{}
	for name, info := range s.grpc.GetServiceInfo() {
		for _, method := range info.Methods {
			s.methods["/"+name+"/"+method.Name] = true
		}
	}
	if addr, ok := s.Addr().(*net.TCPAddr); ok && !addr.IP.IsLoopback() && config.TLSCert == "" && config.TokenFile == "" {
		log.WarnContext(ctx, "listening beyond loopback with neither TLS nor tokens: anyone who can reach the port can call")
	}
	return s, nil
}

func (s *Server) options(ctx context.Context) ([]grpc.ServerOption, error) {
	creds, err := transportCredentials(&s.config)
	if err != nil {
		return nil, err
	}
	unary, stream, err := s.interceptors()
	if err != nil {
		return nil, err
	}
	var spans grpc.ServerOption
	if spans, s.flushSpans, err = exportSpans(ctx); err != nil {
		return nil, err
	}
	return []grpc.ServerOption{
		grpc.Creds(creds),
		spans,
		grpc.ForceServerCodecV2(newCodec()),
		grpc.StatsHandler(callTracker{s}),
		grpc.ChainUnaryInterceptor(unary...),
		grpc.ChainStreamInterceptor(stream...),
		grpc.MaxConcurrentStreams(uint32(s.config.MaxStreams)),
		// This binds health and reflection; the solver's requests have their own way in.
		grpc.MaxRecvMsgSize(smallRequest),
		grpc.MaxHeaderListSize(32 << 10),
		// A window that grew by itself would buffer megabytes for each call that
		// waits to be admitted. Reading a message opens it as far as needed.
		grpc.StaticStreamWindowSize(2 * smallRequest),
		grpc.StaticConnWindowSize(16 << 20),
		grpc.ReadBufferSize(128 << 10),
		grpc.ConnectionTimeout(5 * time.Second),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: 20 * time.Second}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Nanosecond, PermitWithoutStream: true}),
		// Workers keep their grown stacks, which a small call would otherwise pay for.
		grpc.NumStreamWorkers(uint32(16 * runtime.GOMAXPROCS(0))),
	}, nil
}

func (s *Server) openPorts(ctx context.Context) (err error) {
	var ports net.ListenConfig
	if s.listener, err = ports.Listen(ctx, "tcp", s.config.Listen); err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	if s.config.MetricsListen == "" {
		return nil
	}
	if s.metricsListener, err = ports.Listen(ctx, "tcp", s.config.MetricsListen); err != nil {
		return errors.Join(fmt.Errorf("--metrics-listen: %w", err), s.listener.Close())
	}
	return nil
}

// Addr returns the address that gRPC is served on.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Serve answers calls until ctx ends, then stops within the shutdown timeout
// whatever clients do. It returns nil unless a listener has failed.
func (s *Server) Serve(ctx context.Context) error {
	failed := make(chan error, 2)
	go func() { failed <- s.grpc.Serve(s.listener) }()
	s.log.InfoContext(ctx, "serving", "address", s.Addr().String())
	if s.metricsListener != nil {
		web := &http.Server{Handler: s.metrics.handler(), ReadHeaderTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
		defer web.Close()
		go func() { failed <- web.Serve(s.metricsListener) }()
		s.log.InfoContext(ctx, "serving metrics", "address", s.metricsListener.Addr().String())
	}
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	s.shutDown(context.WithoutCancel(ctx))
	return err
}

func (s *Server) shutDown(ctx context.Context) {
	s.log.InfoContext(ctx, "shutting down")
	deadline := time.NewTimer(s.config.ShutdownTimeout)
	defer deadline.Stop()
	s.health.Shutdown()
	time.Sleep(s.config.DrainDelay) // for balancers and watchers to hear of it
	s.close()

	stopped := make(chan struct{})
	go func() {
		s.grpc.GracefulStop()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-deadline.C:
		s.log.WarnContext(ctx, "closing the connections that are still open")
		go s.grpc.Stop() // it may wait for a handshake or a handler, and we must not
	}

	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := s.flushSpans(ctx); err != nil {
		s.log.WarnContext(ctx, "spans were lost", "error", err)
	}
}
