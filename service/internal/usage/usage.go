// Package usage carries facts about a call between the handlers and the server,
// mostly for its logs and metrics.
package usage

import "context"

// A Tally counts the work of one call. Only that call's goroutine touches it.
type Tally struct {
	Cells  int
	Events int
	// AllFieldsKnown spares the handler a second walk over a request that the
	// server has already found free of unknown fields.
	AllFieldsKnown bool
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
