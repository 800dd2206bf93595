package server

// A call passes up to three pools, always in the same order, so none waits for
// another in a circle: room for its bytes, room for its decoded lists, and then
// a lane to run in, which takes over the memory of the first two. A small call
// skips the first two and has lanes of its own, so nothing large can starve it.
// Traces and placements last long, so each kind has a lane apart from solves.

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gridtrace/gridtrace/internal/fault"
)

// A call is small if it is within all of these.
const (
	smallRequest = 64 << 10 // bytes
	smallItems   = 1 << 10
	smallCells   = 1 << 16
)

const (
	bytesPerItem   = 200 // a lamp, as a message and as the solver's option
	maxSmallTraces = 256
)

type gate struct {
	wait                     time.Duration
	bytes, items             pool
	smallSolves, smallTraces pool
	large                    [3]pool // by job
}

func newGate(c *Config) *gate {
	part, cores := int64(c.MemoryMiB)<<20/12, int64(runtime.GOMAXPROCS(0))
	slot := 3 * part / (4 * cores) // more at once would only be slower
	return &gate{
		wait:        c.AdmissionWait,
		bytes:       newPool(2*part, 0),
		items:       newPool(part, 0),
		large:       [...]pool{solving: newPool(3*part, slot), tracing: newPool(3*part, 0), placing: newPool(3*part, slot)},
		smallSolves: newPool(16*cores, 0),
		smallTraces: newPool(maxSmallTraces, 0),
	}
}

// A pool lends a resource, first come first served.
type pool struct {
	*semaphore.Weighted
	size, least int64
}

func newPool(size, least int64) pool { return pool{semaphore.NewWeighted(size), size, least} }

// A pass is what one call holds.
type pass struct {
	*gate
	loans  [3]loan
	held   int // of loans
	waited time.Duration
}

type loan struct {
	from   *semaphore.Weighted
	amount int64
}

// admitBytes makes room to read a request, and to copy it once.
func (p *pass) admitBytes(ctx context.Context, size int64) error {
	if size <= smallRequest {
		return nil
	}
	return p.borrow(ctx, p.bytes, 2*size)
}

// admitItems makes room to decode a request's lists.
func (p *pass) admitItems(ctx context.Context, items int) error {
	if items <= smallItems {
		return nil
	}
	return p.borrow(ctx, p.items, int64(items)*bytesPerItem)
}

// admitWork moves a decoded call to its lane.
func (p *pass) admitWork(ctx context.Context, size, items int, w work) error {
	if small := p.held == 0 && w.cells <= smallCells; small && w.job == solving {
		return p.borrow(ctx, p.smallSolves, 1)
	} else if small && w.job == tracing {
		return p.borrow(ctx, p.smallTraces, 1)
	}
	if err := p.borrow(ctx, p.large[w.job], int64(size)+int64(items)*bytesPerItem+w.bytes()); err != nil {
		return err
	}
	p.held--
	lane := p.loans[p.held]
	p.release()
	p.loans[0], p.held = lane, 1
	return nil
}

// borrow waits for an amount, but no longer than is left of the call's wait. No
// call gets the whole pool, however much it needs, so none can shut all others out.
func (p *pass) borrow(ctx context.Context, from pool, amount int64) error {
	amount = max(min(amount, from.size-from.size/8), from.least)
	if !from.TryAcquire(amount) {
		began := time.Now()
		waiting, cancel := context.WithTimeout(ctx, p.wait-p.waited)
		defer cancel()
		err := from.Acquire(waiting, amount)
		p.waited += time.Since(began)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fault.Unavailable(fault.Busy, "the server is busy; retry shortly")
		}
	}
	p.loans[p.held] = loan{from.Weighted, amount}
	p.held++
	return nil
}

func (p *pass) release() {
	for _, l := range p.loans[:p.held] {
		l.from.Release(l.amount)
	}
	p.held = 0
}
