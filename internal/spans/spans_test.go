package spans

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestVariablesAreReadAsTheSpecificationSays(t *testing.T) {
	const exporter, protocol, attributes = "OTEL_TRACES_EXPORTER", "OTEL_EXPORTER_OTLP_PROTOCOL", "OTEL_RESOURCE_ATTRIBUTES"
	const protobuf = "application/x-protobuf"
	for _, tt := range []struct{ name, value, wantSent, wantWarning string }{
		{name: exporter, value: "", wantSent: protobuf},
		{name: exporter, value: "OTLP", wantSent: protobuf},
		{name: exporter, value: "otlp, console", wantSent: protobuf},
		{name: exporter, value: "None"},
		{name: exporter, value: "pigeon", wantSent: protobuf, wantWarning: "pigeon"},
		{name: "OTEL_SDK_DISABLED", value: "TRUE"},
		{name: protocol, value: "http/json", wantSent: "application/json"},
		{name: protocol, value: "HTTP/JSON", wantSent: "application/json"},
		{name: protocol, value: "pigeon", wantSent: protobuf, wantWarning: "pigeon"},
		{name: attributes, value: "a=b,", wantSent: protobuf, wantWarning: attributes},
	} {
		t.Run(tt.name+"="+tt.value, func(t *testing.T) {
			sent := make(chan string, 10)
			collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "gridtrace") {
					sent <- r.Header.Get("Content-Type")
				}
			}))
			defer collector.Close()
			t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
			t.Setenv(tt.name, tt.value)
			var logs strings.Builder
			log := slog.New(slog.NewTextHandler(&logs, nil))
			if provider := FromEnvironment(t.Context(), log); provider != nil {
				_, span := provider.Tracer("").Start(t.Context(), "a call")
				span.End()
				Flush(t.Context(), provider, log)
			}
			close(sent)
			if got := <-sent; got != tt.wantSent || !strings.Contains(logs.String(), tt.wantWarning) || (logs.Len() == 0) != (tt.wantWarning == "") {
				t.Errorf("sent %q and logged %q", got, logs.String())
			}
		})
	}
}

func TestNoVariablesMeanNoSpans(t *testing.T) {
	for _, name := range []string{"OTEL_TRACES_EXPORTER", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"} {
		t.Setenv(name, "")
	}
	if FromEnvironment(t.Context(), slog.New(slog.DiscardHandler)) != nil {
		t.Error("there is a provider")
	}
}
