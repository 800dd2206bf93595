//go:build e2e

package e2e

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestThePrintedLineWorksWhenPasted(t *testing.T) {
	cert, key := gridtest.Certificate(t)
	tokens := gridtest.File(t, "it's secret", "# the first\r\n\r\nsesame\r\n")
	for _, flags := range [][]string{nil, {"--tls-cert", cert, "--tls-key", key, "--token-file", tokens}} {
		server, line := serve(t, flags...), ""
		for !strings.Contains(line, "grpcurl") {
			var err error
			line, err = server.Output.ReadString('\n')
			gridtest.Must(t, err)
		}
		if out := mustShell(t, t.TempDir(), "%s", line); !strings.Contains(out, `"detonations": 2`) || strings.Contains(line, "sesame") {
			t.Errorf("%s printed %s", line, out)
		}
	}
}

func TestBothVersionsOfReflectionAnswer(t *testing.T) {
	server := serve(t)
	for _, version := range []string{"v1", "v1alpha"} {
		out := mustShell(t, root, `grpcurl -plaintext -d '{"listServices": ""}' %s grpc.reflection.%s.ServerReflection/ServerReflectionInfo`, server.Addr, version)
		if !strings.Contains(out, "gridtrace.v1.SolverService") {
			t.Errorf("%s: %s", version, out)
		}
	}
}

func TestSettingsComeFromTheEnvironment(t *testing.T) {
	t.Setenv("GRIDTRACE_MAX_CELLS", "3")
	_, err := pb.NewSolverServiceClient(dial(t, serve(t))).SolveChain(t.Context(), bombs(2, 1))
	if status.Code(err) != codes.ResourceExhausted {
		t.Errorf("four cells: %v", err)
	}
}

func TestSIGTERMEndsTheProcessWhateverClientsDo(t *testing.T) {
	server := serve(t)
	conn := dial(t, server)
	trace, err := pb.NewSolverServiceClient(conn).Trace(t.Context(), traceOf(bombs(1000, 1)))
	gridtest.Must(t, err)
	watch, err := healthpb.NewHealthClient(conn).Watch(t.Context(), new(healthpb.HealthCheckRequest))
	gridtest.Must(t, err)
	_, err = trace.Recv()
	gridtest.Must(t, err)
	_, err = watch.Recv()
	gridtest.Must(t, err)
	silent, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Addr)
	gridtest.Must(t, err)
	defer silent.Close()

	// As a supervisor would: SIGTERM, and SIGKILL ten seconds later.
	gridtest.Must(t, server.Process.Signal(syscall.SIGTERM))
	defer time.AfterFunc(10*time.Second, func() { _ = server.Process.Kill() }).Stop()
	gridtest.Must(t, server.Wait())
	if got, err := watch.Recv(); got.GetStatus() != healthpb.HealthCheckResponse_NOT_SERVING {
		t.Errorf("the watch got %v, %v", got, err)
	}
	for err == nil {
		_, err = trace.Recv()
	}
	if status.Code(err) != codes.Unavailable {
		t.Errorf("the trace ended with %v", err)
	}
}

func TestAClosedPipeEndsATraceQuietly(t *testing.T) {
	out := mustShell(t, root, "set -o pipefail; gridtrace trace chain --map %s | head -1", mapFile(t, bombs(1000, 1).GetRows()))
	if out != "#1 (1,1) chain 1, root\n" {
		t.Errorf("printed %q", out)
	}
}

func TestALargeFileReadsAlikeFromAnywhere(t *testing.T) {
	file := mapFile(t, bombs(1100, 0.5).GetRows())
	out := mustShell(t, root, "gridtrace solve chain --map %[1]s; gridtrace solve chain --map <%[1]s; cat %[1]s | gridtrace solve chain --map", file)
	if answers := strings.Fields(out); len(answers) != 3 || answers[0] != answers[1] || answers[0] != answers[2] {
		t.Errorf("printed %q", out)
	}
}

func TestAnAnimationGivesTheTerminalBack(t *testing.T) {
	const leave, colour = "\x1b[?25h\x1b[?1049l", "\x1b[0m"
	for _, c := range []struct {
		speed, noColour string
		interrupt       bool
	}{{"200", "", false}, {"200", "1", false}, {"0.1", "", true}} {
		cmd := exec.CommandContext(t.Context(), "gridtrace", "trace", "maze", root+"/examples/maze.txt", "--case", "3", "--animate", "--speed", c.speed)
		cmd.Env = append(os.Environ(), "NO_COLOR="+c.noColour)
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
		gridtest.Must(t, err)
		reader, firstFrame := bufio.NewReader(terminal), ""
		if c.interrupt {
			firstFrame, err = reader.ReadString('@')
			gridtest.Must(t, err)
			_, err = terminal.WriteString("\x03")
			gridtest.Must(t, err)
		}
		screen, _ := io.ReadAll(reader) // ends with an error when the program does
		failed := cmd.Wait() != nil
		played, after, left := strings.Cut(firstFrame+string(screen), leave)
		if !left || failed != c.interrupt || !strings.Contains(played, "@") ||
			strings.Contains(played, colour) != (c.noColour == "") || strings.Contains(after, "13 steps") == c.interrupt {
			t.Errorf("%+v: failed is %v, and the screen got %q", c, failed, screen)
		}
		gridtest.Must(t, terminal.Close())
	}
}
