// Package spawn runs a gridtrace server as a process of its own, for end-to-end
// tests and benchmarks. It reads memory figures from Linux's /proc.
package spawn

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// A Server is a running process.
type Server struct {
	*exec.Cmd
	Addr   string
	Output *bufio.Reader // its standard output, after the line with the address
}

// Start runs a command that prints its loopback address on its first line.
func Start(cmd *exec.Cmd) (*Server, error) {
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Server{Cmd: cmd, Output: bufio.NewReader(pipe)}
	line, _ := s.Output.ReadString('\n')
	if s.Addr = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line); s.Addr == "" {
		s.Kill()
		return nil, fmt.Errorf("%s printed %q in place of its address", cmd.Path, line)
	}
	return s, nil
}

// Serve runs "gridtrace serve" on a free loopback port, logging to log.
func Serve(binary string, log io.Writer, flags ...string) (*Server, error) {
	cmd := exec.Command(binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...) //nolint:gosec,noctx // ended by Kill
	cmd.Stderr = log
	return Start(cmd)
}

// Dial returns a new connection with a client's defaults.
func (s *Server) Dial(options ...grpc.DialOption) (*grpc.ClientConn, error) {
	return grpc.NewClient(s.Addr, append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
}

// Kill ends the process at once, if it is still running.
func (s *Server) Kill() {
	_ = s.Process.Signal(syscall.SIGKILL)
	_ = s.Wait()
}

// PeakMiB returns the most memory that the process has had resident.
func (s *Server) PeakMiB() (int, error) { return s.memory("VmHWM") }

// ResidentMiB returns the memory that the process has resident now.
func (s *Server) ResidentMiB() (int, error) { return s.memory("VmRSS") }

func (s *Server) memory(field string) (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	match := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("no %s for process %d: %w", field, s.Process.Pid, err)
	}
	kib, err := strconv.Atoi(string(match[1]))
	return kib >> 10, err
}
