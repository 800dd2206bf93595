// Package usage carries what a call has done from the handlers to the server's
// logs and metrics.
package usage

import "context"

// A Tally counts the work of one call. Only that call's goroutine touches it.
type Tally struct {
	Cells  int
	Events int
}

type key struct{}

// With returns a context whose call counts its work in t.
func With(ctx context.Context, t *Tally) context.Context { return context.WithValue(ctx, key{}, t) }

// From returns the call's tally, or one that nobody reads.
func From(ctx context.Context) *Tally {
	if t, ok := ctx.Value(key{}).(*Tally); ok {
		return t
	}
	return new(Tally)
}
