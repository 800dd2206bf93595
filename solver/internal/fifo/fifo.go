// Package fifo provides a queue whose memory follows its greatest length, not
// the number of items that have passed through it.
package fifo

import "unsafe"

const (
	firstChunk = 32 // small, so that tiny puzzles stay cheap
	lastChunk  = 4096
)

// A Queue is a first-in, first-out queue. The zero value is empty.
type Queue[T any] struct {
	head, tail *chunk[T]
	spare      *chunk[T] // a list of those that were drained, for reuse
	read       int       // index of the next item in head
	length     int
}

type chunk[T any] struct {
	items []T
	next  *chunk[T]
}

// Bytes returns the most memory that a queue of up to n items takes.
func Bytes[T any](n int) int64 {
	var item T
	// The first and the last chunk may both be nearly empty.
	items := int64(n) + int64(n)/64 + 2*int64(min(max(n, firstChunk), lastChunk))
	return items * int64(unsafe.Sizeof(item))
}

// Len returns the number of items waiting.
func (q *Queue[T]) Len() int { return q.length }

// Push adds an item at the back.
func (q *Queue[T]) Push(item T) {
	if q.tail == nil || len(q.tail.items) == cap(q.tail.items) {
		q.grow()
	}
	q.tail.items = append(q.tail.items, item)
	q.length++
}

// Front returns the item at the front. The queue must not be empty.
func (q *Queue[T]) Front() *T {
	if q.read == len(q.head.items) {
		return &q.head.next.items[0]
	}
	return &q.head.items[q.read]
}

// Pop removes the item at the front. The queue must not be empty.
func (q *Queue[T]) Pop() T {
	if q.read == len(q.head.items) {
		drained := q.head
		q.head, q.read = drained.next, 0
		drained.next, q.spare = q.spare, drained
	}
	q.read++
	q.length--
	return q.head.items[q.read-1]
}

func (q *Queue[T]) grow() {
	c := q.spare
	if c == nil {
		c = &chunk[T]{items: make([]T, min(max(q.length, firstChunk), lastChunk))}
	}
	q.spare = c.next
	c.items, c.next = c.items[:0], nil
	if q.tail == nil {
		q.head = c
	} else {
		q.tail.next = c
	}
	q.tail = c
}
