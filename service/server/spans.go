package server

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/exporters/stdout/stdouttrace"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
	"google.golang.org/grpc"
)

// exportSpans returns the option that makes a span of each call, and a function
// that sends the last ones. Both do nothing unless OTEL_* variables ask for spans.
func exportSpans(ctx context.Context) (grpc.ServerOption, func(context.Context) error, error) {
	exporter, err := spanExporter(ctx)
	if exporter == nil || err != nil {
		return grpc.EmptyServerOption{}, func(context.Context) error { return nil }, err
	}
	about, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "gridtrace")), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(about))
	handler := otelgrpc.NewServerHandler(otelgrpc.WithTracerProvider(provider), otelgrpc.WithPropagators(propagation.TraceContext{}))
	return grpc.StatsHandler(handler), provider.Shutdown, nil
}

// spanExporter returns the exporter that the environment asks for, or nil.
func spanExporter(ctx context.Context) (trace.SpanExporter, error) {
	otlp := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	kind, protocol := os.Getenv("OTEL_TRACES_EXPORTER"), cmp.Or(otlp("PROTOCOL"), "http/protobuf")
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), kind == "none", kind == "" && otlp("ENDPOINT") == "":
		return nil, nil //nolint:nilnil // no exporter is no error
	case kind == "console":
		return stdouttrace.New()
	case kind != "" && kind != "otlp":
		return nil, fmt.Errorf("OTEL_TRACES_EXPORTER must be otlp, console or none, not %q", kind)
	case protocol == "grpc":
		return otlptracegrpc.New(ctx)
	case protocol == "http/protobuf":
		return otlptracehttp.New(ctx)
	}
	return nil, fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL must be grpc or http/protobuf, not %q", protocol)
}
