//go:build unix

package cli

import (
	"os/signal"
	"syscall"
)

// forbidSuspending ignores Ctrl-Z, which would hand the shell a terminal that is
// still on the animation's screen.
func forbidSuspending() { signal.Ignore(syscall.SIGTSTP) }
