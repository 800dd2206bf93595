package fifo

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestItemsLeaveInOrder(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		var q Queue[int]
		pushed, popped := 0, 0
		for _, burst := range rapid.SliceOf(rapid.IntRange(-3*lastChunk, 3*lastChunk)).Draw(t, "bursts") {
			for ; burst > 0; burst, pushed = burst-1, pushed+1 {
				q.Push(pushed)
			}
			for ; burst < 0 && popped < pushed; burst, popped = burst+1, popped+1 {
				if got := q.Pop(); got != popped || q.Len() != pushed-popped-1 {
					t.Fatalf("popped %d with %d left, want %d of %d", got, q.Len(), popped, pushed)
				}
			}
		}
	})
}
