package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/secrets"
)

// Options say how to reach a server. Each is the flag of that name.
type Options struct {
	Addr          string        `help:"Call the server at this address instead of working in-process." placeholder:"HOST:PORT"`
	TLS           bool          `help:"Use TLS with the system's authorities. The other --tls flags imply it."`
	TLSCA         string        `help:"Trust the authorities in this PEM file."                        name:"tls-ca" placeholder:"FILE"`
	TLSCert       string        `help:"Present this PEM certificate, for mutual TLS."                  placeholder:"FILE"`
	TLSKey        string        `help:"The key of --tls-cert."                                         placeholder:"FILE"`
	TLSServerName string        `help:"Expect this name in the server's certificate."                  placeholder:"NAME"`
	TokenFile     string        `help:"Send the first token of this file."                             placeholder:"FILE"`
	RetryFor      time.Duration `default:"30s" help:"How long to retry a busy server or resume a broken trace."`
}

func (o *Options) useTLS() bool {
	return o.TLS || o.TLSCA != "" || o.TLSCert != "" || o.TLSKey != "" || o.TLSServerName != ""
}

// Validate refuses options that would have no effect.
func (o *Options) Validate() error {
	_, _, err := net.SplitHostPort(o.Addr)
	switch {
	case o.Addr != "" && (err != nil || strings.Contains(o.Addr, "://")):
		return fmt.Errorf("--addr must be HOST:PORT, such as 127.0.0.1:50051, not %q", o.Addr)
	case o.Addr == "" && (o.useTLS() || o.TokenFile != ""):
		return errors.New("the --tls and --token-file flags need --addr")
	case (o.TLSCert == "") != (o.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together")
	}
	return nil
}

// Dial returns a solver that calls a server, retries it when it is busy and
// resumes traces that break.
func Dial(opts Options) (Solver, error) {
	creds, err := opts.credentials()
	if err != nil {
		return nil, err
	}
	r := &remote{retryFor: opts.RetryFor}
	dial := []grpc.DialOption{
		grpc.WithTransportCredentials(creds),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		grpc.WithUnaryInterceptor(r.retryUnary),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 10 * time.Second}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: firstDelay, Multiplier: 1.6, Jitter: 0.2, MaxDelay: longestDelay},
			MinConnectTimeout: 10 * time.Second,
		}),
	}
	if opts.TokenFile != "" {
		tokens, err := secrets.Tokens(opts.TokenFile)
		if err != nil {
			return nil, err
		}
		dial = append(dial, grpc.WithPerRPCCredentials(bearer(tokens[0])))
	}
	if r.ClientConn, err = grpc.NewClient(opts.Addr, dial...); err != nil {
		return nil, fmt.Errorf("--addr: %w", err)
	}
	r.stub = pb.NewSolverServiceClient(r.ClientConn)
	return r, nil
}

func (o *Options) credentials() (_ credentials.TransportCredentials, err error) {
	if !o.useTLS() {
		return insecure.NewCredentials(), nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: o.TLSServerName}
	if o.TLSCA != "" {
		if config.RootCAs, err = secrets.Authorities(o.TLSCA); err != nil {
			return nil, fmt.Errorf("--tls-ca: %w", err)
		}
	}
	if o.TLSCert != "" {
		if config.Certificates, err = secrets.KeyPair(o.TLSCert, o.TLSKey); err != nil {
			return nil, err
		}
	}
	return credentials.NewTLS(config), nil
}

type bearer string

func (b bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(b)}, nil
}

// RequireTransportSecurity allows plaintext, as on loopback or inside a mesh.
func (bearer) RequireTransportSecurity() bool { return false }

type remote struct {
	*grpc.ClientConn
	stub     pb.SolverServiceClient
	retryFor time.Duration
	answered bool // whether a server has ever been heard from
}

func (r *remote) SolveChain(ctx context.Context, req *pb.SolveChainRequest) (*pb.SolveChainResponse, error) {
	return r.stub.SolveChain(ctx, req)
}

func (r *remote) SolveMaze(ctx context.Context, req *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	return r.stub.SolveMaze(ctx, req)
}

func (r *remote) SolveLight(ctx context.Context, req *pb.SolveLightRequest) (*pb.SolveLightResponse, error) {
	return r.stub.SolveLight(ctx, req)
}

func (r *remote) SolveText(ctx context.Context, req *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	return r.stub.SolveText(ctx, req)
}

func (r *remote) PlaceLights(ctx context.Context, req *pb.PlaceLightsRequest) (*pb.PlaceLightsResponse, error) {
	return r.stub.PlaceLights(ctx, req)
}
