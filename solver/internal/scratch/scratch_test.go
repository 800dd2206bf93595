package scratch

import "testing"

func TestClassesFitAndWasteLittle(t *testing.T) {
	sizes := []int{1<<28 + 1<<25, 1<<31 - 1<<27}
	for n := range 5000 {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		index, capacity := class(n)
		again, _ := class(capacity)
		next, _ := class(capacity + 1)
		if capacity < n || capacity-n > n/8+1 || again != index || next != index+1 || index >= classes {
			t.Fatalf("%d items: class %d of capacity %d, which maps to %d and is followed by %d", n, index, capacity, again, next)
		}
	}
}

func TestASmallSolveNeverBorrowsALargeSlice(t *testing.T) {
	var pool Pool[byte]
	pool.Put(pool.Get(1 << 20))
	if got := cap(pool.Get(10)); got != 10 {
		t.Errorf("got a capacity of %d", got)
	}
}
