// Package scratch recycles working memory between solves. On a large grid,
// faulting in fresh pages costs about as much as the fast paths themselves.
package scratch

import (
	"math/bits"
	"sync"
	"unsafe"
)

// Slices are pooled by size class, so that a small solve never borrows a large
// slice and thereby keeps it from being collected.
const (
	classBits = 3 // 8 classes for each power of two, so rounding wastes an eighth at most
	classes   = 32 << classBits
)

// class returns the class of a slice of n items, and the capacity of that class.
func class(n int) (index, capacity int) {
	last := max(n, 1) - 1
	shift := max(bits.Len(uint(last))-classBits-1, 0)
	return shift<<classBits + last>>shift, (last>>shift + 1) << shift
}

// A Pool lends slices. The zero value is ready to use.
type Pool[T any] struct {
	free [classes]sync.Pool
}

// Get returns a slice of n items with arbitrary contents.
func (p *Pool[T]) Get(n int) []T {
	index, capacity := class(n)
	if s, ok := p.free[index].Get().(*[]T); ok {
		return (*s)[:n]
	}
	return make([]T, n, capacity)
}

// Put takes back a slice from Get that is no longer used.
func (p *Pool[T]) Put(s []T) {
	index, _ := class(cap(s))
	p.free[index].Put(&s)
}

// Bytes returns the memory that Get(n) takes.
func (p *Pool[T]) Bytes(n int) int64 {
	var item T
	_, capacity := class(n)
	return int64(capacity) * int64(unsafe.Sizeof(item))
}
