package cli

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/service"
	"github.com/gridtrace/gridtrace/service/server"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func TestAServersLimitsApplyInPlaceOfOurs(t *testing.T) {
	addr := serve(t, func(c *server.Config) { c.Limits.Cells = 5000 * 5000 })
	tests := []struct{ name, args, want string }{
		{name: "plain", args: "solve light", want: "25000000\n"},
		{name: "JSON", args: "solve light --json", want: `{"darkCells":25000000,"litCells":0}` + "\n"},
		{name: "trace", args: "trace light", want: "25000000 dark cells, 0 lit.\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := run(t, tt.args+addr, "5000 0 0"); got != (outcome{out: tt.want}) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestManyMazesAreAnsweredInOrder(t *testing.T) {
	const count = 10*remoteCalls + 3
	text, want := fmt.Sprintln(count), ""
	for i := range count {
		steps := 1 + i*37%count
		text += fmt.Sprintf("1 %d\nS%sE\n", steps+1, strings.Repeat("R", steps-1))
		want += fmt.Sprintln(steps)
	}
	if got := bothWays(t)(t, "solve maze --timer 6", text); got != (outcome{out: want}) {
		t.Errorf("got %+v", got)
	}
}

// An olderService knows no header.
type olderService struct{ pb.SolverServiceServer }

func (s olderService) Trace(req *pb.TraceRequest, stream grpc.ServerStreamingServer[pb.TraceResponse]) error {
	if req.GetHeader() {
		return fault.Invalid(fault.UnknownField, &grid.InputError{Field: "request", Cause: "unknown field number 11"})
	}
	return s.SolverServiceServer.Trace(req, stream)
}

func TestAPlainTextOfMazesIsOneCall(t *testing.T) {
	oneCall := serve(t, func(c *server.Config) { c.RateLimit, c.RateBurst = 1e-6, 1 })
	if got := run(t, "solve maze examples/maze.txt --retry-for 0"+oneCall, ""); got != (outcome{out: "4\n-1\n13\n"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAnOlderServersTraceLooksTheSame(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	gridtest.Must(t, err)
	older := grpc.NewServer()
	pb.RegisterSolverServiceServer(older, olderService{service.New(service.Options{})})
	go func() { _ = older.Serve(listener) }()
	t.Cleanup(older.Stop)

	tests := []struct {
		name, args, stdin string
		status            int
	}{
		{name: "text", args: "trace chain examples/chain.txt --details"},
		{name: "page", args: "trace maze examples/maze.txt --case 3 --format html"},
		{name: "open floor", args: "trace light examples/light.txt --details"},
		{name: "refusal", args: "trace maze --map --details", stdin: "S?E", status: exitBadInput},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, want := run(t, tt.args+" --addr "+listener.Addr().String(), tt.stdin), run(t, tt.args, tt.stdin)
			if got != want || got.status != tt.status {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestAccessFlags(t *testing.T) {
	cert, key := gridtest.Certificate(t)
	friend, friendKey := gridtest.Certificate(t)
	tokens := gridtest.File(t, "tokens", "sesame")
	secure := serve(t, func(c *server.Config) { c.TLSCert, c.TLSKey = cert, key })
	mutual := serve(t, func(c *server.Config) { c.TLSCert, c.TLSKey, c.TLSClientCA = cert, key, friend })
	guarded := serve(t, func(c *server.Config) { c.TokenFile = tokens })
	trust := " --tls-ca " + cert
	tests := []struct {
		name, flags string
		want        int
	}{
		{name: "trusted", flags: secure + trust},
		{name: "trusted by name", flags: secure + trust + " --tls-server-name localhost"},
		{name: "another name", flags: secure + trust + " --tls-server-name other.test", want: exitFailed},
		{name: "another authority", flags: secure + " --tls-ca " + friend, want: exitFailed},
		{name: "the system's authorities", flags: secure + " --tls", want: exitFailed},
		{name: "plaintext", flags: secure, want: exitFailed},
		{name: "client certificate", flags: mutual + trust + " --tls-cert " + friend + " --tls-key " + friendKey},
		{name: "no client certificate", flags: mutual + trust, want: exitFailed},
		{name: "token", flags: guarded + " --token-file " + tokens},
		{name: "no token", flags: guarded, want: exitFailed},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := run(t, "solve maze --map --retry-for 0"+tt.flags, "SE"); got.status != tt.want {
				t.Errorf("got %+v", got)
			}
		})
	}
}
