package server

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/gridtrace/gridtrace/internal/fault"
)

type metrics struct {
	cells, events, panics prometheus.Counter
	openTraces            prometheus.Gauge
	refusals              *prometheus.CounterVec

	// These have the names and labels that go-grpc-middleware has made usual.
	started, handled, received, sent *prometheus.CounterVec
	seconds                          *prometheus.HistogramVec
}

// methodMetrics are the series of one method.
type methodMetrics struct {
	started, received, sent prometheus.Counter
	handled                 [codes.Unauthenticated + 1]prometheus.Counter
	seconds                 prometheus.Observer
}

func newMetrics() *metrics {
	counter := func(name, help string) prometheus.Counter {
		return prometheus.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	byMethod := []string{"grpc_type", "grpc_service", "grpc_method"}
	return &metrics{
		cells:      counter("gridtrace_cells_total", "Cells of the puzzles taken on."),
		events:     counter("gridtrace_trace_events_total", "Events sent by the traces that have ended."),
		panics:     counter("gridtrace_panics_total", "Panics recovered."),
		openTraces: prometheus.NewGauge(prometheus.GaugeOpts{Name: "gridtrace_open_traces", Help: "Trace calls in progress."}),
		refusals:   counters("gridtrace_refusals_total", "Calls that the server refused or cut, by reason.", "reason"),

		started:  counters("grpc_server_started_total", "Calls started.", byMethod...),
		handled:  counters("grpc_server_handled_total", "Calls ended, by code.", append(byMethod, "grpc_code")...),
		received: counters("grpc_server_msg_received_total", "Messages received.", byMethod...),
		sent:     counters("grpc_server_msg_sent_total", "Messages sent.", byMethod...),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "grpc_server_handling_seconds", Help: "Time from a call's start to its end.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 4, 11), // 0.1 ms to 105 s
		}, byMethod),
	}
}

// ownCollectors returns the metrics that only gridtrace has.
func (m *metrics) ownCollectors(g *guards) []prometheus.Collector {
	memory := prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "gridtrace_admitted_bytes", Help: "Memory that the calls in progress are charged."},
		func() float64 { return float64(g.budget.Used()) })
	return []prometheus.Collector{m.cells, m.events, m.panics, m.openTraces, m.refusals, memory}
}

// grpcCollectors returns the metrics that any gRPC server has.
func (m *metrics) grpcCollectors() []prometheus.Collector {
	return []prometheus.Collector{m.started, m.handled, m.received, m.sent, m.seconds}
}

// register registers all of the collectors or none, and returns how to undo that.
func register(registry prometheus.Registerer, collectors []prometheus.Collector) (undo func(), err error) {
	var done []prometheus.Collector
	undo = func() {
		for _, c := range done {
			registry.Unregister(c)
		}
	}
	for _, c := range collectors {
		if err := registry.Register(c); err != nil {
			undo()
			return nil, errors.Join(errors.New("registering the metrics failed"), err)
		}
		done = append(done, c)
	}
	return undo, nil
}

func (m *metrics) forMethod(kind, service, name string) methodMetrics {
	series := methodMetrics{
		started:  m.started.WithLabelValues(kind, service, name),
		received: m.received.WithLabelValues(kind, service, name),
		sent:     m.sent.WithLabelValues(kind, service, name),
		seconds:  m.seconds.WithLabelValues(kind, service, name),
	}
	for code := range series.handled {
		series.handled[code] = m.handled.WithLabelValues(kind, service, name, codes.Code(code).String())
	}
	return series
}

// count records a call that has ended with err.
func (m *metrics) count(c *call, elapsed time.Duration, err error) {
	code := status.Code(err)
	if code > codes.Unauthenticated {
		code = codes.Unknown
	}
	c.method.metrics.handled[code].Inc()
	c.method.metrics.seconds.Observe(elapsed.Seconds())
	m.cells.Add(float64(c.Cells))
	m.events.Add(float64(c.Events))
	if err == nil {
		return
	}
	switch reason := fault.ReasonOf(err); reason {
	case "", fault.Cancelled, fault.DeadlineExceeded, fault.Internal: // not the server's choice
	default:
		m.refusals.WithLabelValues(string(reason)).Inc()
	}
}
