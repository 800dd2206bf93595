package gridtest

import (
	"context"
	"runtime"
	"runtime/metrics"
)

// Allocated returns the bytes that work allocates when no pool has any to lend.
func Allocated(work func()) int {
	emptyPools()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// Peak returns the most bytes that work holds, pooled ones included. It measures
// when work looks at its context, as solvers do all the time, and once more with
// the value that work returns.
func Peak(ctx context.Context, work func(context.Context) any) int64 {
	s := &sampler{Context: ctx, allocs: []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}}
	metrics.Read(s.allocs) // the first read allocates
	emptyPools()
	before := liveBytes()
	s.most = before
	result := work(s)
	most := max(s.most, liveBytes())
	runtime.KeepAlive(result)
	runtime.KeepAlive(work) // or what it captured would count as freed
	return most - before
}

type sampler struct {
	context.Context //nolint:containedctx // it is a context
	allocs          []metrics.Sample
	next            uint64 // the total of allocations at which to measure again
	most            int64
}

func (s *sampler) Err() error {
	metrics.Read(s.allocs)
	if total := s.allocs[0].Value.Uint64(); total >= s.next {
		s.most = max(s.most, liveBytes())
		s.next = total + uint64(s.most/32)
	}
	return s.Context.Err()
}

func emptyPools() {
	runtime.GC()
	runtime.GC() // a sync.Pool survives one collection
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
