// Package scratch recycles working memory between solves. On a large grid,
// faulting in fresh pages costs about as much as the fast paths themselves.
package scratch

import "sync"

// A Pool lends slices. The zero value is ready to use.
type Pool[T any] struct {
	free sync.Pool
}

// Get returns a slice of n items with arbitrary contents.
func (p *Pool[T]) Get(n int) []T {
	if s, ok := p.free.Get().(*[]T); ok && cap(*s) >= n {
		return (*s)[:n]
	}
	return make([]T, n)
}

// Put takes back a slice that is no longer used.
func (p *Pool[T]) Put(s []T) { p.free.Put(&s) }
