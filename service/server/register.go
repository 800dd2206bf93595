package server

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// Register registers the service on the caller's own gRPC server, inside the
// guards of config: limits, admission, timeouts, tokens, the rate limit, recovery
// from panics, and a line in the log. When ctx ends, open traces end with
// UNAVAILABLE and new calls are refused, so end it before a graceful stop.
//
// The caller's server keeps what belongs to a server: ports, TLS, connections,
// health, reflection, spans and interceptors. Of the options, Register therefore
// takes only [WithLogger] and [WithMetrics].
//
// That server also reads each request before the guards can see its size, and
// refuses one of more than 4 MiB, which is a grid of about 2000 x 2000, unless it
// was made with [grpc.MaxRecvMsgSize]. The memory budget covers a call from when
// it has been read until its reply is handed to gRPC.
func Register(ctx context.Context, registrar grpc.ServiceRegistrar, config Config, opts ...Option) error {
	o := newOptions(opts)
	switch {
	case o.listener != nil || o.spans != nil || o.unary != nil || o.stream != nil:
		return errors.New("a listener, a tracer and interceptors belong to your own grpc.Server")
	case config.TLSCert != "" || config.MetricsListen != "" || config.HTTPListen != "":
		return errors.New("TLS and the ports for HTTP and metrics belong to your own server; leave them out of the config")
	}
	if err := config.Validate(); err != nil {
		return err
	}
	g, err := newGuards(ctx, config, o.log)
	if err != nil {
		return err
	}
	if o.registry != nil {
		unregister, err := register(o.registry, g.metrics.ownCollectors(g))
		if err != nil {
			return err
		}
		context.AfterFunc(ctx, unregister)
	}
	registrar.RegisterService(newGRPCHandlers(g, &o).inPlace(pb.SolverService_ServiceDesc), g.newService(&o))
	return nil
}
