package outfile

import (
	"errors"
	"runtime"
	"syscall"
)

// What Windows reports in place of EPIPE.
const (
	errorBrokenPipe syscall.Errno = 109
	errorNoData     syscall.Errno = 232
)

// IsClosedPipe reports whether a write failed because its reader has left.
func IsClosedPipe(err error) bool { return isClosedPipe(err, runtime.GOOS) }

func isClosedPipe(err error, goos string) bool {
	if goos == "windows" && (errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE)
}
