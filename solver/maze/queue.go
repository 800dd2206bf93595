package maze

// A maze has few different step costs, so its priority queue is a bucket for
// each. A search takes states out by rising cost, and adds the same step to all
// that go in one bucket, so each bucket is sorted by itself. The next state is at
// the head of one of them: O(buckets) at worst, and O(1) while costs repeat.
// (Orlin, Madduri, Subramani and Williamson, 2010.)

import (
	"math"

	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

type queued[T any] struct {
	cost int64
	item T
}

// A queue gives out the cheapest item, and among equals the one queued first.
type queue[T any] struct {
	buckets []bucket[T] // as in stepCosts: the costliest step first
	current int         // the bucket of the last item
	cost    int64       // of the last item
	grown   int         // the buckets' greatest lengths together
	allowed int         // what grown may reach before the budget is asked
}

type bucket[T any] struct {
	fifo.Queue[queued[T]]
	longest int
}

func newQueue[T any](p *Puzzle, steps *stepCosts) queue[T] {
	return queue[T]{buckets: make([]bucket[T], len(steps.costs)), cost: -1, allowed: p.usualQueue()}
}

func (q *queue[T]) push(index uint8, cost int64, item T) {
	b := &q.buckets[index]
	b.Push(queued[T]{cost, item})
	if b.Len() > b.longest {
		b.longest++
		q.grown++
	}
}

func (q *queue[T]) pop() (_ queued[T], ok bool) {
	if b := &q.buckets[q.current]; b.Len() > 0 && b.Front().cost == q.cost {
		return b.Pop(), true
	}
	// Of two equal costs, the one with the costlier step was queued earlier.
	q.cost = math.MaxInt64
	for i := range q.buckets {
		if b := &q.buckets[i]; b.Len() > 0 && b.Front().cost < q.cost {
			q.current, q.cost = i, b.Front().cost
		}
	}
	if q.cost == math.MaxInt64 {
		return queued[T]{}, false
	}
	return q.buckets[q.current].Pop(), true
}

// makeRoom asks the budget for more if the next expansion may need it.
func (q *queue[T]) makeRoom(p *Puzzle) error {
	if q.grown+len(offsets) <= q.allowed {
		return nil
	}
	q.allowed += q.allowed / 2
	need, more := p.stated, queueBytes[T](q.allowed, len(q.buckets))
	need.Solve += more
	need.Trace += more
	return check.Memory(p.budget, need)
}

// queueBytes returns the memory of a queue whose buckets hold n items together.
func queueBytes[T any](n, buckets int) int64 {
	return int64(buckets) * fifo.Bytes[queued[T]](n/buckets+1)
}

// usualQueue is more than the queue of an ordinary maze holds. No small bound
// holds for all mazes, least of all when a cell is queued again each time that it
// is reached with more time, so a search that needs more asks for it.
func (p *Puzzle) usualQueue() int { return max(p.height*p.width/32, 8*(p.height+p.width)) }
