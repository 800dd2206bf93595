package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service"
	"github.com/gridtrace/gridtrace/service/internal/admission"
	"github.com/gridtrace/gridtrace/service/internal/calls"
)

// guards are what every call passes, whichever way it arrives.
type guards struct {
	config    Config
	log       *slog.Logger
	metrics   *metrics
	tokens    tokens
	limiter   *rate.Limiter // nil without a rate limit
	budget    *admission.Budget
	scheduler *admission.Scheduler
	closing   context.Context //nolint:containedctx // ends when the server takes no more calls

	requestDue, readDue *awaited
}

func newGuards(closing context.Context, config Config, log *slog.Logger) (*guards, error) {
	g := &guards{
		config: config, log: log, metrics: newMetrics(), closing: closing,
		requestDue: awaitedRequest(&config), readDue: awaitedReader(&config),
		budget:    admission.NewBudget(int64(config.MemoryMiB)<<20, config.AdmissionWait, collectGarbage),
		scheduler: admission.NewScheduler(runtime.GOMAXPROCS(0), config.AdmissionWait),
	}
	if config.RateLimit > 0 {
		g.limiter = rate.NewLimiter(rate.Limit(config.RateLimit), config.RateBurst)
	}
	return g, g.tokens.load(config.TokenFile)
}

// collectGarbage leaves alone a program that has set itself no memory limit, or is
// far from it. A collection empties the pools and returns pages to the system, and
// the next call would spend half its time on getting them back.
func collectGarbage(promised int64) (collected bool) {
	heap := []runtimemetrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}} // garbage included
	runtimemetrics.Read(heap)
	if int64(heap[0].Value.Uint64())+promised < debug.SetMemoryLimit(-1)/2 {
		return false
	}
	runtime.GC()
	runtime.GC() // pooled buffers survive one collection
	return true
}

func (g *guards) newService(o *options) pb.SolverServiceServer {
	s := service.New(service.Options{Limits: g.config.Limits, ComputeTime: g.config.MaxComputeTime})
	if o.wrapService != nil {
		return o.wrapService(s)
	}
	return s
}

// run runs a call's handler inside the guards, logs and counts the call, and
// returns the status that the caller gets.
func (g *guards) run(ctx context.Context, c *call, handle func(context.Context) error) error {
	began := time.Now()
	c.method.metrics.started.Inc()
	err := g.admitAndHandle(ctx, c, handle)
	if aborted := c.end(); aborted != nil {
		err = aborted
	} else if err != nil {
		err = c.fail(blameDeadline(ctx, began, calls.Status(err)))
	}
	elapsed := time.Since(began)
	g.metrics.count(c, elapsed, err)
	g.logCall(ctx, c, began, elapsed, err)
	return err
}

func (g *guards) admitAndHandle(ctx context.Context, c *call, handle func(context.Context) error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			g.metrics.panics.Inc()
			g.log.ErrorContext(ctx, "panic", "request_id", c.id, "value", fmt.Sprint(value), "stack", string(debug.Stack()))
			err = fault.Bug()
		}
	}()
	if !c.method.isHealth { // probes carry no token, and must not be turned away
		if !g.tokens.allow(c.authorization) {
			return fault.Unauthenticated()
		}
		if g.limiter != nil && !g.limiter.Allow() {
			return fault.Unavailable(fault.RateLimited, "over the limit of %v calls a second (--rate-limit)", g.config.RateLimit)
		}
		if g.closing.Err() != nil {
			return errShuttingDown()
		}
	}
	if err := c.open(g); err != nil {
		return err
	}
	if c.method.isStream { // it would otherwise hold up a graceful stop for ever
		defer context.AfterFunc(g.closing, c.endStream)()
	}
	if c.method.isTrace {
		g.metrics.openTraces.Inc()
		defer g.metrics.openTraces.Dec()
	}
	return handle(calls.With(ctx, &c.State))
}

// noteRefusal logs and counts a request that is turned away before it is a call.
func (g *guards) noteRefusal(ctx context.Context, ids []string, method string, code codes.Code, reason string) {
	g.metrics.refusals.WithLabelValues(reason).Inc()
	g.log.WarnContext(ctx, "refused call", "request_id", requestID(ids),
		"grpc.method", method[:min(len(method), 128)], "grpc.code", code.String(), "reason", reason)
}

func errShuttingDown() error {
	return fault.Unavailable(fault.ShuttingDown, "the server is shutting down; retry or resume on another")
}

// blameDeadline tells a deadline that has passed from a cancel. A client cancels
// when its own copy of the deadline passes, and that cancel often arrives just
// before the server's copy, which started later, does.
func blameDeadline(ctx context.Context, began time.Time, err error) error {
	const skew = 50 * time.Millisecond
	deadline, has := ctx.Deadline()
	if !has || status.Code(err) != codes.Canceled || ctx.Err() == nil {
		return err
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) || time.Until(deadline) < min(skew, deadline.Sub(began)/2) {
		return fault.Status(context.DeadlineExceeded)
	}
	return err
}
