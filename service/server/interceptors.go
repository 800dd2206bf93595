package server

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/logging"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/recovery"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/selector"
	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/gridtrace/gridtrace/internal/fault"
)

// A chain holds the same steps for unary and streaming calls, outermost first.
type chain struct {
	unary  []grpc.UnaryServerInterceptor
	stream []grpc.StreamServerInterceptor
}

func (c *chain) add(unary grpc.UnaryServerInterceptor, stream grpc.StreamServerInterceptor) {
	c.unary, c.stream = append(c.unary, unary), append(c.stream, stream)
}

var allButHealth = selector.MatchFunc(func(_ context.Context, meta interceptors.CallMeta) bool {
	return meta.Service != healthpb.Health_ServiceDesc.ServiceName
})

// addUnlessHealth adds a guard that probes must not be subject to.
func (c *chain) addUnlessHealth(unary grpc.UnaryServerInterceptor, stream grpc.StreamServerInterceptor) {
	c.add(selector.UnaryServerInterceptor(unary, allButHealth), selector.StreamServerInterceptor(stream, allButHealth))
}

// around makes both kinds of interceptor from one function.
func around(step func(ctx context.Context, next func() error) error) (grpc.UnaryServerInterceptor, grpc.StreamServerInterceptor) {
	unary := func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (res any, err error) {
		err = step(ctx, func() (err error) {
			res, err = handler(ctx, req)
			return err
		})
		return res, err
	}
	return unary, func(srv any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
		return step(stream.Context(), func() error { return handler(srv, stream) })
	}
}

func (s *Server) interceptors() ([]grpc.UnaryServerInterceptor, []grpc.StreamServerInterceptor, error) {
	var c chain
	logger, logs := logging.LoggerFunc(s.logCall), []logging.Option{
		logging.WithLogOnEvents(logging.FinishCall),
		logging.WithDisableLoggingFields(logging.SystemTag[0], logging.ComponentFieldKey, logging.MethodTypeFieldKey, "grpc.start_time"),
		logging.WithDurationField(func(d time.Duration) logging.Fields {
			return logging.Fields{"grpc.time_us", d.Microseconds()}
		}),
	}
	c.add(logging.UnaryServerInterceptor(logger, logs...), logging.StreamServerInterceptor(logger, logs...))
	if s.config.MetricsListen != "" {
		c.add(s.metrics.grpc.UnaryServerInterceptor(), s.metrics.grpc.StreamServerInterceptor())
	}
	c.add(around(s.account))
	onPanic := recovery.WithRecoveryHandlerContext(s.recovered)
	c.add(recovery.UnaryServerInterceptor(onPanic), recovery.StreamServerInterceptor(onPanic))
	if s.config.TokenFile != "" {
		tokens, err := readTokens(s.config.TokenFile)
		if err != nil {
			return nil, nil, err
		}
		c.addUnlessHealth(auth.UnaryServerInterceptor(tokens.check), auth.StreamServerInterceptor(tokens.check))
	}
	if s.config.RateLimit > 0 {
		// The middleware's limiter says RESOURCE_EXHAUSTED, which here means "do not retry".
		limiter := rate.NewLimiter(rate.Limit(s.config.RateLimit), s.config.RateBurst)
		c.addUnlessHealth(around(func(_ context.Context, next func() error) error {
			if !limiter.Allow() {
				return fault.Unavailable(fault.RateLimited, "over the limit of %v calls a second (--rate-limit)", s.config.RateLimit)
			}
			return next()
		}))
	}
	return c.unary, append(c.stream, s.guardStream), nil
}

// logCall writes a call's one line. It never sees the request or its metadata.
func (s *Server) logCall(ctx context.Context, level logging.Level, message string, fields ...any) {
	if !s.log.Enabled(ctx, slog.Level(level)) {
		return
	}
	c := callFrom(ctx)
	record := slog.NewRecord(time.Now(), slog.Level(level), message, 0)
	record.AddAttrs(slog.String("request_id", c.id), slog.Int("cells", c.tally.Cells))
	if strings.HasSuffix(c.method, "/Trace") {
		record.AddAttrs(slog.Int("events", c.tally.Events))
	}
	record.Add(fields...)
	_ = s.log.Handler().Handle(ctx, record) // there is nowhere to report a failure to log
}

// account counts a call's work, and makes sure that the steps outside it see
// the status that the client saw.
func (s *Server) account(ctx context.Context, next func() error) error {
	c := callFrom(ctx)
	c.attach(ctx)
	err := next()
	if st := c.aborted.Load(); st != nil {
		err = st.Err()
	} else if err != nil {
		c.tellID()
	}
	s.metrics.count(c.tally, err)
	return err
}

// recovered keeps the stack for the log; the middleware's default would send it
// to the client.
func (s *Server) recovered(ctx context.Context, value any) error {
	s.metrics.panics.Inc()
	s.log.ErrorContext(ctx, "panic", "request_id", callFrom(ctx).id, "value", fmt.Sprint(value), "stack", string(debug.Stack()))
	return fault.Bug()
}
