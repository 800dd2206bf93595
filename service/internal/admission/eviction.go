package admission

// A call whose caller neither sends nor reads holds its memory until a timeout.
// Enough of them would shut small calls out, so when a small share is full, the
// peer that holds most of it loses its idlest calls to a peer that holds far
// less. A peer never evicts its own calls, and so gains nothing by opening more.

import "time"

// lingerTime is how long the reply of a call that has ended may go unread before
// it can be evicted, which takes its whole connection with it.
const lingerTime = time.Second

// now returns the time since the budget was made, which is never 0.
func (b *Budget) now() int64 { return int64(time.Since(b.made)) + 1 }

// AwaitCaller notes that the call waits for its caller to send or to read, from
// now until [Ticket.Proceed]. Only such a call can be evicted.
func (t *Ticket) AwaitCaller() { t.idleSince.Store(t.budget.now()) }

// Proceed notes that the call has stopped waiting for its caller.
func (t *Ticket) Proceed() { t.idleSince.Store(0) }

// evictFor evicts calls until t can hold bytes in a share, and reports whether it
// can. Their memory comes back a moment later, so the share is overdrawn until
// then, by a half at most.
func (b *Budget) evictFor(t *Ticket, s share, bytes int64) bool {
	need := bytes
	if t.share == s {
		need -= t.held
	}
	if b.used[s]+need > b.capacity(s)*3/2 {
		return false
	}
	for need > 0 {
		victim := b.pickVictim(t.peer, s)
		if victim == nil {
			return false
		}
		need -= victim.evictNow()
	}
	return true
}

func (b *Budget) pickVictim(asker *Peer, s share) *Ticket {
	var victim *Ticket
	var victimSince int64
	for e := b.tickets.Front(); e != nil; e = e.Next() {
		t := e.Value.(*Ticket) //nolint:forcetypeassert // the list holds nothing else
		if t.share != s || !t.evictable() || t.peer.held[s] <= 2*asker.held[s] {
			continue
		}
		since := t.idleSince.Load()
		if victim == nil || t.peer.held[s] > victim.peer.held[s] || t.peer == victim.peer && since < victimSince {
			victim, victimSince = t, since
		}
	}
	return victim
}

// evictLingering frees about bytes for a large call, from other peers' calls that
// have ended and whose replies have long gone unread. A large call that is still
// running is never evicted.
func (b *Budget) evictLingering(asker *Peer, bytes int64) {
	for e := b.tickets.Front(); e != nil && bytes > 0; e = e.Next() {
		t := e.Value.(*Ticket) //nolint:forcetypeassert // the list holds nothing else
		if t.lingers && t.share.isLarge() && t.peer != asker && t.evictable() {
			bytes -= t.evictNow()
		}
	}
}

func (t *Ticket) evictable() bool {
	since := t.idleSince.Load()
	return t.evict != nil && since != 0 && (!t.lingers || t.budget.now()-since >= int64(lingerTime))
}

// evictNow returns the bytes that the call is about to give back.
func (t *Ticket) evictNow() int64 {
	t.Proceed() // so that it is picked only once
	go t.evict()
	return t.held
}
