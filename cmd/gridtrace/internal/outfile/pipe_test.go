package outfile

import (
	"io/fs"
	"syscall"
	"testing"
)

func TestIsClosedPipe(t *testing.T) {
	tests := []struct {
		name, goos string
		errno      syscall.Errno
		want       bool
	}{
		{name: "EPIPE", goos: "linux", errno: syscall.EPIPE, want: true},
		{name: "a full disk", goos: "linux", errno: syscall.ENOSPC},
		{name: "ERROR_BROKEN_PIPE", goos: "windows", errno: 109, want: true},
		{name: "ERROR_NO_DATA", goos: "windows", errno: 232, want: true},
		{name: "a number of Windows elsewhere", goos: "linux", errno: 109},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := isClosedPipe(&fs.PathError{Op: "write", Err: tt.errno}, tt.goos); got != tt.want {
				t.Errorf("got %v", got)
			}
		})
	}
}
