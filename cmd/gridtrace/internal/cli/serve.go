package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gridtrace/gridtrace/service/server"
)

type serveCommand struct {
	Listen        string `default:"${listen}" env:"GRIDTRACE_LISTEN"         help:"Where to serve gRPC."`
	MetricsListen string `                    env:"GRIDTRACE_METRICS_LISTEN" help:"Where to serve Prometheus metrics." placeholder:"HOST:PORT"`
	LogLevel      string `default:"info"      env:"GRIDTRACE_LOG_LEVEL"      help:"debug, info, warn or error." enum:"debug,info,warn,error"`
	LogFormat     string `default:"json"      env:"GRIDTRACE_LOG_FORMAT"     help:"json or text." enum:"json,text"`

	Limits limitFlags `embed:"" group:"Limits"`

	MemoryMiB       int           `default:"${memory}"    env:"GRIDTRACE_MEMORY_MIB"       group:"Load" help:"Memory for all admitted calls." name:"memory-mib"`
	AdmissionWait   time.Duration `default:"${wait}"      env:"GRIDTRACE_ADMISSION_WAIT"   group:"Load" help:"How long a call may wait for room."`
	ReceiveTimeout  time.Duration `default:"${receive}"   env:"GRIDTRACE_RECEIVE_TIMEOUT"  group:"Load" help:"How long a request may take to arrive."`
	StallTimeout    time.Duration `default:"${stall}"     env:"GRIDTRACE_STALL_TIMEOUT"    group:"Load" help:"How long a trace may go unread."`
	MaxStreams      int           `default:"${streams}"   env:"GRIDTRACE_MAX_STREAMS"      group:"Load" help:"Open calls on one connection."`
	RateLimit       float64       `default:"0"            env:"GRIDTRACE_RATE_LIMIT"       group:"Load" help:"Calls a second; 0 means no limit."`
	RateBurst       int           `default:"${burst}"     env:"GRIDTRACE_RATE_BURST"       group:"Load" help:"Calls at once under --rate-limit."`
	DrainDelay      time.Duration `default:"${drain}"     env:"GRIDTRACE_DRAIN_DELAY"      group:"Stopping" help:"How long to go on serving after health turns."`
	ShutdownTimeout time.Duration `default:"${shutdown}"  env:"GRIDTRACE_SHUTDOWN_TIMEOUT" group:"Stopping" help:"How long a stop may take."`

	TLSCert     string `env:"GRIDTRACE_TLS_CERT"      group:"Access" help:"Serve TLS with this PEM certificate."                 placeholder:"FILE"`
	TLSKey      string `env:"GRIDTRACE_TLS_KEY"       group:"Access" help:"The key of --tls-cert."                               placeholder:"FILE"`
	TLSClientCA string `env:"GRIDTRACE_TLS_CLIENT_CA" group:"Access" help:"Demand client certificates from these authorities."   placeholder:"FILE" name:"tls-client-ca"`
	TokenFile   string `env:"GRIDTRACE_TOKEN_FILE"    group:"Access" help:"Demand one of this file's bearer tokens, one a line." placeholder:"FILE"`
}

// serverDefaults lets the flags' tags name the server's own defaults.
func serverDefaults() kong.Vars {
	c, vars := server.DefaultConfig(), kong.Vars{}
	for name, value := range map[string]any{
		"cells": c.Limits.Cells, "side": c.Limits.Side, "radius": c.Limits.Radius, "listed": c.Limits.Listed,
		"placeCells": c.Limits.PlaceCells, "requestBytes": c.MaxRequestBytes, "computeTime": c.MaxComputeTime,
		"listen": c.Listen, "memory": c.MemoryMiB, "wait": c.AdmissionWait, "receive": c.ReceiveTimeout,
		"stall": c.StallTimeout, "streams": c.MaxStreams, "burst": c.RateBurst,
		"drain": c.DrainDelay, "shutdown": c.ShutdownTimeout,
	} {
		vars[name] = fmt.Sprint(value)
	}
	return vars
}

func (*serveCommand) Help() string {
	return `Logs to standard error, and stops cleanly on SIGTERM or Ctrl-C.

Examples:

	gridtrace serve
	gridtrace serve --listen :50051 --tls-cert cert.pem --tls-key key.pem --token-file tokens.txt`
}

func (c *serveCommand) Run(ctx context.Context, streams Streams) error {
	config := server.Config{
		Listen: c.Listen, MetricsListen: c.MetricsListen,
		MemoryMiB: c.MemoryMiB, AdmissionWait: c.AdmissionWait, ReceiveTimeout: c.ReceiveTimeout, StallTimeout: c.StallTimeout,
		MaxStreams: c.MaxStreams, RateLimit: c.RateLimit, RateBurst: c.RateBurst,
		DrainDelay: c.DrainDelay, ShutdownTimeout: c.ShutdownTimeout,
		TLSCert: c.TLSCert, TLSKey: c.TLSKey, TLSClientCA: c.TLSClientCA, TokenFile: c.TokenFile,
	}
	c.Limits.apply(&config)
	ctx, stop := interruptible(ctx)
	defer stop()
	logs := newLogWriter(streams.Err)
	defer logs.flush()
	s, err := server.Listen(ctx, config, c.logger(logs))
	if call, ok := errors.AsType[*os.SyscallError](err); ok && call.Syscall == "bind" {
		return err // the port's fault, not the user's
	} else if err != nil {
		return usageError{err}
	}
	defer runtime.KeepAlive(tuneCollectorForServing(c.MemoryMiB))
	fmt.Fprintf(streams.Out, "gridtrace is listening on %s. Try:\n\n  %s\n\n", s.Addr(), c.grpcurlLine(s.Addr()))
	return s.Serve(ctx)
}

func (c *serveCommand) logger(w io.Writer) *slog.Logger {
	levels := map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}
	options := &slog.HandlerOptions{Level: levels[c.LogLevel]}
	if c.LogFormat == "text" {
		return slog.New(slog.NewTextHandler(w, options))
	}
	return slog.New(slog.NewJSONHandler(w, options))
}

// grpcurlLine returns a call that works when pasted into a shell on this machine.
func (c *serveCommand) grpcurlLine(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		addr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: tcp.Port}
	}
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
	flags := "-plaintext"
	if c.TLSCert != "" {
		flags = "-insecure" // the certificate need not name this address
	}
	if c.TLSClientCA != "" {
		flags += " -cert client.pem -key client-key.pem"
	}
	if c.TokenFile != "" { // the shell fetches the token, so that it is never printed
		flags += ` -H "authorization: Bearer $(tr -d '\r' < ` + quote(c.TokenFile) + ` | awk 'NF && !/^ *#/ { print $1; exit }')"`
	}
	target := addr.String()
	if strings.HasPrefix(target, "[") {
		target = strconv.Quote(target)
	}
	return fmt.Sprintf(`grpcurl %s -d '{"rows": ["**0", "00*"]}' %s gridtrace.v1.SolverService/SolveChain`, flags, target)
}
