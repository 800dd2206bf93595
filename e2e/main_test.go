//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/spawn"
)

const root = ".."

// TestMain installs gridtrace as a user would, and puts it first on the PATH.
func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "e2e")
	if err == nil {
		defer os.RemoveAll(bin)
		install := exec.CommandContext(context.Background(), "go", "install", "../cmd/gridtrace")
		install.Env, install.Stderr = append(os.Environ(), "GOBIN="+bin, "CGO_ENABLED=0"), os.Stderr
		err = install.Run()
	}
	if err == nil {
		err = os.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func serve(t *testing.T, flags ...string) *spawn.Server {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	gridtest.Must(t, err)
	defer log.Close()
	s, err := spawn.Serve("gridtrace", log, flags...)
	gridtest.Must(t, err)
	t.Cleanup(s.Kill)
	return s
}

// serveHTTP is serve with an HTTP listener, whose address it also returns.
func serveHTTP(t *testing.T, flags ...string) (*spawn.Server, string) {
	t.Helper()
	s := serve(t, append(flags, "--http-listen", "127.0.0.1:0")...)
	for {
		line, err := s.Output.ReadString('\n')
		gridtest.Must(t, err)
		if _, rest, found := strings.Cut(line, "The playground is at http://"); found {
			address, _, _ := strings.Cut(rest, "/")
			return s, address
		}
	}
}

// logOf returns what a server has logged so far.
func logOf(t *testing.T, s *spawn.Server) string {
	t.Helper()
	text, err := os.ReadFile(s.Stderr.(*os.File).Name())
	gridtest.Must(t, err)
	return string(text)
}

func dial(t *testing.T, s *spawn.Server) *grpc.ClientConn {
	t.Helper()
	conn, err := s.Dial()
	gridtest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// shell runs a script in a folder, and returns all that it prints.
func shell(t *testing.T, dir, script string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func mustShell(t *testing.T, dir, format string, args ...any) string {
	t.Helper()
	out, err := shell(t, dir, fmt.Sprintf(format, args...))
	if err != nil {
		t.Fatalf("%s: %v\n%s", fmt.Sprintf(format, args...), err, out)
	}
	return out
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func bombs(side int, density float64) *pb.SolveChainRequest {
	return &pb.SolveChainRequest{Rows: mapgen.Scatter(1, side, side, mapgen.Share{Symbol: '*', Fraction: density})}
}

func traceOf(req *pb.SolveChainRequest) *pb.TraceRequest {
	return &pb.TraceRequest{Puzzle: &pb.TraceRequest_Chain{Chain: req}}
}

func mapFile(t *testing.T, rows []string) string {
	t.Helper()
	return gridtest.File(t, "grid.map", strings.Join(rows, "\n"))
}
