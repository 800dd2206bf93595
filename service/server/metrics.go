package server

import (
	"net/http"

	grpcprom "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/usage"
)

type metrics struct {
	registry              *prometheus.Registry
	grpc                  *grpcprom.ServerMetrics
	cells, events, panics prometheus.Counter
	openTraces            prometheus.Gauge
	refusals              *prometheus.CounterVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	latency := grpcprom.WithHistogramBuckets(prometheus.ExponentialBuckets(0.0001, 4, 11)) // 0.1 ms to 105 s
	calls := grpcprom.NewServerMetrics(grpcprom.WithServerHandlingTimeHistogram(latency))
	registry.MustRegister(calls, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	return &metrics{
		registry:   registry,
		grpc:       calls,
		cells:      with.NewCounter(prometheus.CounterOpts{Name: "gridtrace_cells_total", Help: "Cells of the puzzles taken on."}),
		events:     with.NewCounter(prometheus.CounterOpts{Name: "gridtrace_trace_events_total", Help: "Events sent by the traces that have ended."}),
		panics:     with.NewCounter(prometheus.CounterOpts{Name: "gridtrace_panics_total", Help: "Panics recovered."}),
		openTraces: with.NewGauge(prometheus.GaugeOpts{Name: "gridtrace_open_traces", Help: "Trace calls in progress."}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridtrace_refusals_total", Help: "Calls that the server refused or cut, by reason.",
		}, []string{"reason"}),
	}
}

// count records a call that has ended with err.
func (m *metrics) count(t usage.Tally, err error) {
	m.cells.Add(float64(t.Cells))
	m.events.Add(float64(t.Events))
	if err == nil {
		return
	}
	switch reason := fault.ReasonOf(err); reason {
	case "", fault.Cancelled, fault.DeadlineExceeded, fault.Internal: // not the server's choice
	default:
		m.refusals.WithLabelValues(string(reason)).Inc()
	}
}

func (m *metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}
