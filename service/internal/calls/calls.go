// Package calls holds what the server and the handlers both know about a call.
package calls

import (
	"context"
	"errors"
	"strconv"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/service/internal/admission"
)

// A State belongs to one call, and only that call's goroutine touches it.
type State struct {
	// The server sets these. Without a server, they are zero.
	Memory    *admission.Ticket
	Scheduler *admission.Scheduler
	// AllFieldsKnown spares the handler a second walk over a request that the
	// server has already found free of unknown fields.
	AllFieldsKnown bool
	// EncodingBytes is what the server holds for replies in a larger form than protobuf.
	EncodingBytes int64

	// The handler sets these, for the log and the metrics.
	Cells, Events int
}

type key struct{}

// With returns a context that carries s.
func With(ctx context.Context, s *State) context.Context { return context.WithValue(ctx, key{}, s) }

// From returns the call's state, or an empty one that nobody else reads.
func From(ctx context.Context) *State {
	if s, ok := ctx.Value(key{}).(*State); ok {
		return s
	}
	return new(State)
}

// Status is [fault.Status] for an error that may also come from admission.
func Status(err error) error {
	if errors.Is(err, admission.ErrBusy) {
		return fault.Unavailable(fault.Busy, "the server is busy; retry shortly")
	}
	if e, ok := errors.AsType[*admission.TooLargeError](err); ok {
		return fault.OverLimit(fault.SizeLimit, "request: over the limit of memory: "+e.Error(), strconv.FormatInt(e.Budget>>20, 10), "--memory-mib")
	}
	return fault.Status(err)
}
