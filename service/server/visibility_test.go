package server

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// wantMetric waits until the metrics port shows a value.
func (f *fixture) wantMetric(name string, value int) {
	f.t.Helper()
	line := fmt.Sprintf("\n%s %d\n", name, value)
	eventually(f.t, line, func() bool {
		req, err := http.NewRequestWithContext(f.t.Context(), http.MethodGet, "http://"+f.metricsListener.Addr().String()+"/metrics", nil)
		gridtest.Must(f.t, err)
		req.Close = true
		res, err := http.DefaultClient.Do(req)
		gridtest.Must(f.t, err)
		defer res.Body.Close()
		page, err := io.ReadAll(res.Body)
		return err == nil && strings.Contains(string(page), line)
	})
}

func TestEachCallLogsOneLineWithItsID(t *testing.T) {
	f := start(t, nil)
	ids := []string{"order-17", `forged" level="ERROR`, strings.Repeat("x", 65), ""}
	for i, id := range ids {
		var trailer metadata.MD
		ctx := metadata.AppendToOutgoingContext(t.Context(), requestIDKey, id)
		_, err := f.client.SolveMaze(ctx, &pb.SolveMazeRequest{Rows: []string{"S.R.R.x"}}, grpc.Trailer(&trailer))
		line, returned := f.logged("finished call", i+1)[i], trailer.Get(requestIDKey)[0]
		if line["request_id"] != returned || returned == "" || (returned == id) != (i == 0) ||
			line["grpc.method"] != "SolveMaze" || line["grpc.code"] != status.Code(err).String() {
			t.Errorf("sent id %q, got %q, logged %v", id, returned, line)
		}
	}
	gridtest.Must(t, drain(f.client.Trace(t.Context(), smallTrace)))
	if lines := f.logged("finished call", 5); len(lines) != 5 || lines[4]["events"] != 3.0 || lines[4]["cells"] != 3.0 || strings.Contains(f.logs.String(), "R.R") {
		t.Errorf("logged:\n%s", f.logs.String())
	}
}

func TestMetricsCountWorkAndEveryRefusal(t *testing.T) {
	f := start(t, func(c *Config) { c.MaxRequestBytes = 1000 })
	f.wantSmallCallsAnswered()
	for _, c := range []struct {
		method, reason string
		size           int
		code           codes.Code
	}{
		{pb.SolverService_SolveChain_FullMethodName, "INVALID_INPUT", 0, codes.InvalidArgument},
		{pb.SolverService_SolveChain_FullMethodName, "MALFORMED_REQUEST", 10, codes.InvalidArgument},
		{pb.SolverService_SolveChain_FullMethodName, "SIZE_LIMIT", 1001, codes.ResourceExhausted},
		// These two never reach an interceptor.
		{healthpb.Health_Check_FullMethodName, "UNREADABLE", 1 << 20, codes.ResourceExhausted},
		{"/gridtrace.v1.SolverService/SolveChess", "UNKNOWN_METHOD", 0, codes.Unimplemented},
	} {
		if err := f.send(c.method, make([]byte, c.size)); status.Code(err) != c.code {
			t.Errorf("%+v: %v", c, err)
		}
		f.wantMetric(`gridtrace_refusals_total{reason="`+c.reason+`"}`, 1)
	}
	f.logged("refused call", 2)
	const maze = `grpc_method="SolveMaze",grpc_service="gridtrace.v1.SolverService",grpc_type="unary"}`
	f.wantMetric(`grpc_server_handled_total{grpc_code="OK",`+maze, 1)
	f.wantMetric(`grpc_server_handling_seconds_count{`+maze, 1)
	f.wantMetric("gridtrace_cells_total", 6)
	f.wantMetric("gridtrace_trace_events_total", 3)
}

func TestSpansAreExportedOnlyOnRequest(t *testing.T) {
	var received logBuffer
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(&received, r.Body) }))
	defer collector.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "")
	if exporter, err := spanExporter(t.Context()); exporter != nil || err != nil {
		t.Fatalf("with no variables: %v, %v", exporter, err)
	}
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
	for _, disabled := range []bool{true, false} {
		t.Setenv("OTEL_SDK_DISABLED", fmt.Sprint(disabled))
		f := start(t, nil)
		f.wantSmallCallsAnswered()
		f.stop()
		if strings.Contains(received.String(), "SolverService/SolveMaze") == disabled {
			t.Errorf("disabled is %v, and the collector got %q", disabled, received.String())
		}
	}
}
