package admission

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

const (
	mib  = 1 << 20
	base = 16 << 10
)

// newBudget returns 128 MiB: 8 for small calls, 8 for small streams and 96 for large calls.
func newBudget() *Budget { return NewBudget(128*mib, time.Second, nil) }

func hold(t *testing.T, b *Budget, caller Caller, stage Stage, bytes int64) (*Ticket, error) {
	t.Helper()
	if caller.Peer == nil {
		caller.Peer = new(Peer)
	}
	ticket, err := b.Open(caller, base)
	if err != nil {
		return nil, err
	}
	if err := ticket.Resize(t.Context(), stage, bytes); err != nil {
		ticket.Close()
		return nil, err
	}
	return ticket, nil
}

func mustHold(t *testing.T, b *Budget, stage Stage, bytes int64) *Ticket {
	t.Helper()
	ticket, err := hold(t, b, Caller{}, stage, bytes)
	gridtest.Must(t, err)
	return ticket
}

func TestACallThatCouldNeverFitIsTooLarge(t *testing.T) {
	mustHold(t, newBudget(), Streaming, 96*mib)
	_, err := hold(t, newBudget(), Caller{}, Solving, 96*mib+1)
	if _, ok := errors.AsType[*TooLargeError](err); !ok || err.Error() != "needs 97 MiB, but one call may have 96 MiB of the server's 128" {
		t.Errorf("got %v", err)
	}
}

func TestACallWaitsForRoomButOnlyOnceInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, began := newBudget(), time.Now()
		first := mustHold(t, b, Solving, 90*mib)
		time.AfterFunc(700*time.Millisecond, first.Close)
		second := mustHold(t, b, Preparing, 10*mib)
		mustHold(t, b, Solving, 80*mib)
		if err := second.Resize(t.Context(), Solving, 20*mib); !errors.Is(err, ErrBusy) || time.Since(began) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := mustHold(t, b, Solving, base).Resize(ctx, Solving, 20*mib); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled call got %v", err)
		}
	})
}

func TestNoKindOfCallStarvesAnother(t *testing.T) {
	for _, tt := range []struct {
		name             string
		flood, other     Stage
		each, otherBytes int64
	}{
		{"large solves and a small one", Solving, Solving, 3 * mib, mib},
		{"large solves and a small stream", Solving, Streaming, 3 * mib, mib},
		{"large streams and a large solve", Streaming, Solving, 3 * mib, 30 * mib},
		{"small streams and a large solve", Streaming, Solving, mib, 30 * mib},
		{"small streams and a small solve", Streaming, Solving, mib, mib},
		{"slow uploads and a large solve", Receiving, Solving, mib, 60 * mib},
	} {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := newBudget()
				for err := error(nil); err == nil; {
					_, err = hold(t, b, Caller{}, tt.flood, tt.each)
				}
				mustHold(t, b, tt.other, tt.otherBytes)
			})
		})
	}
}

func TestUploadsThatFillTheirShareStillFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, finished := newBudget(), make(chan error)
		const uploads = 16
		for range uploads {
			go func() {
				ticket, err := hold(t, b, Caller{}, Receiving, mib)
				for bytes := int64(2 * mib); err == nil && bytes <= 16*mib; bytes += mib {
					time.Sleep(time.Millisecond)
					err = ticket.Resize(t.Context(), Receiving, bytes)
				}
				ticket.Close()
				finished <- err
			}()
		}
		for range uploads {
			gridtest.Must(t, <-finished)
		}
	})
}

func TestAPeerThatHoldsAllLosesIdleCallsToAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, hog, evicted := newBudget(), new(Peer), make(chan int, 1000)
		for i := 0; ; i++ {
			var ticket *Ticket
			ticket, err := b.Open(Caller{Peer: hog, Evict: func() { ticket.Close(); evicted <- i }}, base)
			if err != nil {
				break
			}
			if i > 0 { // the first one is at work
				ticket.AwaitCaller()
			}
			time.Sleep(time.Millisecond)
		}
		if len(evicted) > 0 {
			t.Fatal("the peer has evicted its own calls")
		}
		mustHold(t, b, Solving, base)
		synctest.Wait()
		if len(evicted) != 1 || <-evicted != 1 {
			t.Error("the call that has been idle longest was not the one to go")
		}
	})
}

func TestUnreadRepliesGiveWayToALargeCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget()
		for range 90 {
			var ticket *Ticket
			ticket, err := hold(t, b, Caller{Evict: func() { ticket.Close() }}, Solving, 3*mib)
			gridtest.Must(t, err)
			ticket.Linger(mib)
		}
		time.Sleep(lingerTime)
		mustHold(t, b, Solving, 90*mib)
	})
}

func TestGarbageIsCollectedOnlyBeforeItWouldOverflow(t *testing.T) {
	collections := 0
	b := NewBudget(128*mib, time.Second, func(int64) bool { collections++; return true })
	for i, want := range []int{0, 0, 1, 1, 2} {
		mustHold(t, b, Solving, 40*mib).Close()
		mustHold(t, b, Solving, mib).Close()
		if collections != want {
			t.Fatalf("%d collections after call %d", collections, i+1)
		}
	}
}

func TestACollectorThatDeclinesIsAskedAgain(t *testing.T) {
	asked := 0
	b := NewBudget(128*mib, time.Second, func(int64) bool { asked++; return false })
	for range 5 {
		mustHold(t, b, Solving, 40*mib).Close()
	}
	if asked != 3 {
		t.Errorf("asked %d times", asked)
	}
}

func TestCallsNeverHoldMoreThanTheBudget(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // so that no call waits
	gridtest.Property(t, func(t *rapid.T) {
		b, peer := newBudget(), new(Peer)
		var open []*Ticket
		for range 300 {
			ticket, err := b.Open(Caller{Peer: peer, Unread: 128 << 10}, base)
			if err == nil {
				open = append(open, ticket)
			}
			i := rapid.IntRange(0, len(open)-1).Draw(t, "ticket")
			_ = open[i].Resize(ctx, Stage(rapid.IntRange(0, 3).Draw(t, "stage")), base<<rapid.IntRange(0, 12).Draw(t, "size"))
			var held int64
			for _, ticket := range open {
				held += ticket.Held()
			}
			if held != b.Used() || held+b.ConnectionBytes() > 128*mib {
				t.Fatalf("the tickets hold %d bytes, and the budget says %d", held, b.Used())
			}
		}
		for _, ticket := range open {
			ticket.Close()
		}
		if b.Used() != 0 || *peer != (Peer{}) {
			t.Fatalf("%d bytes are left, and the peer has %v", b.Used(), peer.held)
		}
	})
}
