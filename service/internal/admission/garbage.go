package admission

// Memory that a call gives back stays resident until the collector has run. The
// collector paces itself well for small allocations, but one large allocation
// gets fresh pages before a collection can free the old ones. So the budget
// counts what large calls have given back, and has it collected before a large
// call allocates on top of it.

import "sync"

type garbage struct {
	collect    func()
	collecting sync.Mutex
	bytes      int64 // guarded by the budget's mutex
}

func (g *garbage) add(bytes int64) { g.bytes += bytes }

// collectBefore is called when a call has been granted more bytes.
func (b *Budget) collectBefore(more int64) {
	g := &b.garbage
	if g.collect == nil || more < b.part(1)/2 {
		return
	}
	g.collecting.Lock() // a collection that has begun must end before anyone relies on it
	defer g.collecting.Unlock()
	b.mu.Lock()
	due := g.bytes > b.part(1) && b.usedByLarge()+g.bytes > b.largest()
	if due {
		g.bytes = 0
	}
	b.mu.Unlock()
	if due {
		g.collect()
	}
}
