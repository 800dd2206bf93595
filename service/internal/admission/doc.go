// Package admission shares a server's memory and processors between calls. It
// knows no transport and no puzzle.
//
// A call opens a [Ticket] on the [Budget] before its first byte is read, resizes
// the ticket before each step that allocates, and closes it when its reply has
// left. While it computes, it runs under a [Work] of the [Scheduler], which makes
// it take turns with other long calls and measures the time that it has had.
package admission

import (
	"errors"
	"fmt"
)

// ErrBusy means that there is no room for a call now, though there may be later.
var ErrBusy = errors.New("the server is busy")

// ErrOvertime means that a call has computed for longer than it may.
var ErrOvertime = errors.New("the call has used up its time")

// A TooLargeError means that a call would not fit even if it were the only one.
type TooLargeError struct {
	Need, Most int64 // what the call needs, and the most that one call may have
	Budget     int64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("needs %d MiB, but one call may have %d MiB of the server's %d", (e.Need+1<<20-1)>>20, e.Most>>20, e.Budget>>20)
}
