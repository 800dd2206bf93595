// Package server serves the gridtrace service over gRPC, with health checks,
// reflection, admission control, TLS, tokens, logs, metrics, spans and a clean
// stop.
//
// [New] makes a whole server. [Register] puts the service and its guards on a
// grpc.Server of your own. Neither reads the environment.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/spans"
)

// A Server is listening, and answers once [Server.Serve] is called.
type Server struct {
	*guards
	certificates *certificates
	health       *health.Server
	grpc         *grpcServer
	listener     *limitedListener

	metricsServer   *http.Server
	metricsListener net.Listener // nil without a metrics port

	stopTakingCalls context.CancelFunc
	cleanups        []func()
	cleanUpOnce     sync.Once
}

// New checks the settings, reads the files that they name and opens the ports.
// The caller must then call [Server.Serve] or [Server.Close].
func New(ctx context.Context, config Config, opts ...Option) (_ *Server, err error) {
	o := newOptions(opts)
	s := &Server{certificates: newCertificates(o.log), health: health.NewServer()}
	if o.listener != nil {
		config.Listen = o.listener.Addr().String()
		s.closeLater(o.listener)
	}
	closing, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stopTakingCalls = stop
	defer func() {
		if err != nil {
			s.cleanUp()
		}
	}()
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if err := s.certificates.load(&config); err != nil {
		return nil, err
	}
	s.guards, err = newGuards(closing, config, o.log)
	if err != nil {
		return nil, err
	}
	if err := s.listen(ctx, o.listener); err != nil {
		return nil, err
	}
	if err := s.offerMetrics(ctx, o.registry); err != nil {
		return nil, err
	}
	s.health.SetServingStatus(pb.SolverService_ServiceDesc.ServiceName, healthpb.HealthCheckResponse_SERVING)
	s.grpc = s.newGRPCServer(ctx, &o)
	return s, nil
}

// Listen is [New] with a logger, and with the spans that the OTEL_* variables ask for.
//
// Deprecated: use [New], which takes options and does not read the environment.
func Listen(ctx context.Context, config Config, log *slog.Logger) (*Server, error) {
	provider := spans.FromEnvironment(ctx, log)
	if provider == nil {
		return New(ctx, config, WithLogger(log))
	}
	flush := func() { spans.Flush(ctx, provider, log) }
	s, err := New(ctx, config, WithLogger(log), WithTracerProvider(provider))
	if err != nil {
		flush()
		return nil, err
	}
	s.cleanups = append(s.cleanups, flush)
	return s, nil
}

func (s *Server) closeLater(l net.Listener) {
	s.cleanups = append(s.cleanups, func() { _ = l.Close() }) // a server that has served on it has closed it already
}

func (s *Server) listen(ctx context.Context, l net.Listener) (err error) {
	if l == nil {
		l, err = new(net.ListenConfig).Listen(ctx, "tcp", s.config.Listen)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		s.closeLater(l)
	}
	s.listener = limitConnections(l, s.guards)
	if addr, ok := l.Addr().(*net.TCPAddr); ok && !addr.IP.IsLoopback() && s.config.TLSCert == "" && s.config.TokenFile == "" {
		s.log.WarnContext(ctx, "listening beyond loopback with neither TLS nor tokens: anyone who can reach the port can call")
	}
	return nil
}

func (s *Server) offerMetrics(ctx context.Context, registry prometheus.Registerer) error {
	if registry == nil {
		registry = prometheus.NewRegistry()
		registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	}
	unregister, err := register(registry, append(s.metrics.grpcCollectors(), s.metrics.ownCollectors(s.guards)...))
	if err != nil {
		return err
	}
	s.cleanups = append(s.cleanups, unregister)
	if s.config.MetricsListen == "" {
		return nil
	}
	gatherer, ok := registry.(prometheus.Gatherer)
	if !ok {
		return errors.New("--metrics-listen needs a registry that is a prometheus.Gatherer")
	}
	s.metricsListener, err = new(net.ListenConfig).Listen(ctx, "tcp", s.config.MetricsListen)
	if err != nil {
		return fmt.Errorf("--metrics-listen: %w", err)
	}
	s.closeLater(s.metricsListener)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(gatherer, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	s.metricsServer = &http.Server{
		Handler: mux, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	s.cleanups = append(s.cleanups, func() { _ = s.metricsServer.Close() }) // only its listener can fail to close
	return nil
}

// Addr returns the address that gRPC is served on.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Reload reads the certificates and the tokens again. Each stays as it was if its
// files are bad. Connections that are open keep the certificate that they have.
func (s *Server) Reload() error {
	return errors.Join(s.certificates.load(&s.config), s.tokens.load(s.config.TokenFile))
}

// Serve answers calls until ctx ends, then stops within the shutdown timeout
// whatever clients do. It returns nil unless a listener has failed.
func (s *Server) Serve(ctx context.Context) error {
	defer s.cleanUp()
	ended := make(chan error, 2)
	go func() { ended <- s.grpc.Serve(s.listener) }()
	s.log.InfoContext(ctx, "serving", "address", s.Addr().String(), "max_connections", s.listener.limit)
	if s.metricsServer != nil {
		go func() { ended <- s.metricsServer.Serve(s.metricsListener) }()
		s.log.InfoContext(ctx, "serving metrics", "address", s.metricsListener.Addr().String())
	}
	var err error
	select {
	case err = <-ended:
		if s.closing.Err() != nil || errors.Is(err, grpc.ErrServerStopped) {
			return nil // Close was called
		}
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
	select {
	case <-time.After(s.config.DrainDelay): // for balancers and watchers to hear of it
	case <-s.closing.Done():
	}
	s.stopTakingCalls()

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
}

// Close closes the ports and all connections at once, and makes Serve return. For
// a clean stop, end the context of Serve instead. It may be called at any time and
// more than once, and always returns nil.
func (s *Server) Close() error {
	s.stopTakingCalls()
	s.listener.closeConnections() // or Stop would wait for their handshakes
	s.grpc.Stop()
	s.cleanUp()
	return nil
}

func (s *Server) cleanUp() {
	s.cleanUpOnce.Do(func() {
		s.stopTakingCalls()
		for _, cleanup := range s.cleanups {
			cleanup()
		}
	})
}
