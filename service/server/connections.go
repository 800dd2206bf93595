package server

import (
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gridtrace/gridtrace/service/internal/admission"
)

const (
	readBufferBytes = 32 << 10
	// connectionBytes is what an open connection takes: that buffer, three
	// goroutines, and tables for headers or TLS.
	connectionBytes = 72 << 10
	// leastConnections are allowed however small the memory budget is.
	leastConnections = 64
	// leastIdleTime spares a connection that is about to make its next call.
	leastIdleTime = time.Second
)

// A connection is one peer of the memory budget.
type connection struct {
	peer      admission.Peer
	transport net.Conn // nil on a server that is not ours
	opened    time.Time

	openCalls atomic.Int32
	lastUsed  atomic.Int64 // in Unix milliseconds

	mu        sync.Mutex
	closed    bool
	lingering map[*admission.Ticket]struct{} // of calls that have left bytes with the transport
}

func (c *connection) beginCall() { c.openCalls.Add(1) }

func (c *connection) endCall() {
	c.lastUsed.Store(time.Now().UnixMilli())
	c.openCalls.Add(-1)
}

// remember has a ticket closed with the connection, because grpc-go drops the
// buffers of a lost connection without a word. It reports false if it is too late.
func (c *connection) remember(t *admission.Ticket) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.transport == nil {
		return false
	}
	c.lingering[t] = struct{}{}
	return true
}

func (c *connection) forget(t *admission.Ticket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.lingering, t)
}

func (c *connection) close() {
	if c.transport != nil {
		_ = c.transport.Close() // it is of no more use either way
	}
}

func (c *connection) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	for t := range c.lingering {
		t.Close()
	}
	clear(c.lingering)
}

// connections bounds the open connections of all listeners together. At the limit,
// a new one replaces the one that has been idle longest, or is closed if none is idle.
type connections struct {
	limit               int
	refusals            func()
	full, noDescriptors *rareWarning

	mu   sync.Mutex
	open map[*connection]struct{}
}

func newConnections(g *guards) *connections {
	affordable := max(g.budget.ConnectionBytes()/connectionBytes, leastConnections)
	return &connections{
		limit: int(min(int64(g.config.maxConnections()), affordable)), open: map[*connection]struct{}{},
		refusals:      g.metrics.refusals.WithLabelValues("TOO_MANY_CONNECTIONS").Inc,
		full:          newRareWarning(g.log, "too many connections (--max-connections, --memory-mib)"),
		noDescriptors: newRareWarning(g.log, "out of file descriptors; raise the limit or lower --max-connections"),
	}
}

type limitedListener struct {
	net.Listener
	*connections
}

func (l *limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) {
			l.noDescriptors.warn("error", err)
		}
		if err != nil {
			return nil, err
		}
		c := &connection{opened: time.Now(), lingering: map[*admission.Ticket]struct{}{}}
		c.transport = &trackedConn{Conn: conn, listener: l, local: &localAddr{Addr: conn.LocalAddr(), conn: c}}
		c.lastUsed.Store(c.opened.UnixMilli())
		if surplus := l.add(c); surplus != nil {
			l.refusals()
			l.full.warn("limit", l.limit)
			surplus.close()
			if surplus == c {
				continue
			}
		}
		return c.transport, nil
	}
}

// add returns the connection that must go, if there are too many with c.
func (l *connections) add(c *connection) (surplus *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[c] = struct{}{}
	if len(l.open) <= l.limit {
		return nil
	}
	surplus, oldest := c, time.Now().Add(-leastIdleTime).UnixMilli()
	for other := range l.open {
		if used := other.lastUsed.Load(); other.openCalls.Load() == 0 && used < oldest {
			surplus, oldest = other, used
		}
	}
	return surplus
}

func (l *connections) closeAll() {
	l.mu.Lock()
	open := slices.Collect(maps.Keys(l.open))
	l.mu.Unlock()
	for _, c := range open {
		c.close()
	}
}

type trackedConn struct {
	net.Conn
	listener *limitedListener
	local    *localAddr
}

// A localAddr leads a handler to its connection, since the addresses are all
// that grpc-go or net/http tells it about that.
type localAddr struct {
	net.Addr
	conn *connection
}

func (t *trackedConn) LocalAddr() net.Addr { return t.local }

func (t *trackedConn) Close() error {
	t.listener.mu.Lock()
	delete(t.listener.open, t.local.conn)
	t.listener.mu.Unlock()
	t.local.conn.release()
	return t.Conn.Close()
}
