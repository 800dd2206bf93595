// Package buffers recycles the bytes of requests and replies. Unlike grpc-go's
// pool, it never lends more than twice what is asked for, so that what a call
// holds can be told from its sizes.
package buffers

import (
	"math/bits"
	"sync"
)

// Pooled buffers have a power of two as their capacity, within these.
const (
	smallestBits = 11 // grpc-go does not give buffers of up to 1 KiB back
	largestBits  = 22
)

var pools [largestBits + 1]sync.Pool

func class(n int) int { return max(bits.Len(uint(max(n, 1)-1)), smallestBits) }

// Capacity returns the memory that Get(n) takes.
func Capacity(n int) int {
	if class(n) > largestBits {
		return n
	}
	return 1 << class(n)
}

// Get returns n bytes with arbitrary contents.
func Get(n int) *[]byte {
	if class(n) <= largestBits {
		if b, ok := pools[class(n)].Get().(*[]byte); ok {
			*b = (*b)[:n]
			return b
		}
	}
	return new(make([]byte, n, Capacity(n)))
}

// Put takes back a buffer that is no longer used.
func Put(b *[]byte) {
	if c := class(cap(*b)); c <= largestBits && cap(*b) == 1<<c {
		pools[c].Put(b)
	}
}
