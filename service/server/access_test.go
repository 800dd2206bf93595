package server

import (
	"log/slog"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"

	"github.com/gridtrace/gridtrace/internal/client"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// accepts reports whether the command line's client gets an answer.
func (f *fixture) accepts(opts client.Options) bool {
	opts.Addr = f.Addr().String()
	solver, err := client.Dial(opts)
	gridtest.Must(f.t, err)
	defer solver.Close()
	res, _ := solver.SolveMaze(f.t.Context(), smallMaze)
	return res.GetSteps() == 2
}

func TestTLS(t *testing.T) {
	cert, key := gridtest.Certificate(t)
	stranger, _ := gridtest.Certificate(t)
	f := start(t, func(c *Config) { c.TLSCert, c.TLSKey = cert, key })
	for opts, want := range map[client.Options]bool{
		{TLSCA: cert}: true, {TLSCA: cert, TLSServerName: "localhost"}: true,
		{}: false, {TLS: true}: false, {TLSCA: stranger}: false, {TLSCA: cert, TLSServerName: "other.test"}: false,
	} {
		if f.accepts(opts) != want {
			t.Errorf("%+v: accepted is not %v", opts, want)
		}
	}
}

func TestMutualTLS(t *testing.T) {
	cert, key := gridtest.Certificate(t)
	friend, friendKey := gridtest.Certificate(t)
	f := start(t, func(c *Config) { c.TLSCert, c.TLSKey, c.TLSClientCA = cert, key, friend })
	for opts, want := range map[client.Options]bool{
		{TLSCA: cert, TLSCert: friend, TLSKey: friendKey}: true, {TLSCA: cert}: false, {TLSCA: cert, TLSCert: cert, TLSKey: key}: false,
	} {
		if f.accepts(opts) != want {
			t.Errorf("%+v: accepted is not %v", opts, want)
		}
	}
}

func TestTokensGuardAllButHealthAndAreNeverLogged(t *testing.T) {
	f := start(t, func(c *Config) { c.TokenFile = gridtest.File(t, "tokens", "# two\r\nsesame-1\r\n\r\n  sesame-2\r\n") })
	for _, token := range []string{"sesame-1", "sesame-2"} {
		if !f.accepts(client.Options{TokenFile: gridtest.File(t, "token", token)}) {
			t.Errorf("%s is refused", token)
		}
	}
	for _, header := range []string{"", "Bearer ", "Bearer sesame-", "Bearer sesame-12", "Basic sesame-1", "sesame-1", "Bearer # two"} {
		ctx := metadata.AppendToOutgoingContext(t.Context(), "authorization", header)
		_, unary := f.client.SolveMaze(ctx, smallMaze)
		reflection, err := reflectionpb.NewServerReflectionClient(f.conn).ServerReflectionInfo(ctx)
		gridtest.Must(t, err)
		_, reflected := reflection.Recv()
		for _, err := range []error{unary, drain(f.client.Trace(ctx, smallTrace)), reflected} {
			wantStatus(t, err, codes.Unauthenticated, fault.BadToken)
		}
	}
	_, err := healthpb.NewHealthClient(f.conn).Check(t.Context(), new(healthpb.HealthCheckRequest))
	gridtest.Must(t, err)
	if f.logged("finished call", 24); strings.Contains(f.logs.String(), "sesame") {
		t.Errorf("a token is in the log:\n%s", f.logs.String())
	}
}

func TestAnUnguardedPublicPortIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		listen, tokens string
		warned         bool
	}{{"0.0.0.0:0", "", true}, {"127.0.0.1:0", "", false}, {"0.0.0.0:0", gridtest.File(t, "tokens", "one"), false}} {
		var logs logBuffer
		config := DefaultConfig()
		config.Listen, config.TokenFile = c.listen, c.tokens
		s, err := Listen(t.Context(), config, slog.New(slog.NewTextHandler(&logs, nil)))
		gridtest.Must(t, err)
		s.grpc.Stop()
		gridtest.Must(t, s.listener.Close())
		if strings.Contains(logs.String(), "beyond loopback") != c.warned {
			t.Errorf("%+v: logged %q", c, logs.String())
		}
	}
}
