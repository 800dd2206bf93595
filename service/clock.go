package service

import (
	"context"
	"time"
)

// headStart is how long a trace computes before it must take turns. It lets a
// small trace finish however many long ones are open.
const headStart = 5 * time.Millisecond

// A clock measures the time that a trace computes, and ends its context when
// that is over the limit.
//
// Long traces take turns on the cores, a batch at a time. That keeps hundreds of
// them from crowding out other calls, and keeps their waiting off their clocks.
type clock struct {
	*service
	done    <-chan struct{}
	cancel  context.CancelCauseFunc
	alarm   *time.Timer
	used    time.Duration
	since   time.Time // zero while paused
	hasTurn bool
}

func (s *service) startClock(parent context.Context) (context.Context, *clock) {
	ctx, cancel := context.WithCancelCause(parent)
	c := &clock{service: s, done: ctx.Done(), cancel: cancel}
	c.alarm = time.AfterFunc(s.computeTime, func() { cancel(s.overtime) })
	c.resume()
	return ctx, c
}

func (c *clock) resume() {
	if c.used > headStart {
		select {
		case c.turns <- struct{}{}:
			c.hasTurn = true
		case <-c.done: // the solver is about to notice
		}
	}
	c.computing.Add(1)
	c.since = time.Now()
	c.alarm.Reset(c.computeTime - c.used)
}

func (c *clock) pause() {
	if c.since.IsZero() {
		return
	}
	c.alarm.Stop()
	c.used, c.since = c.used+time.Since(c.since), time.Time{}
	c.computing.Add(-1)
	if c.hasTurn {
		<-c.turns
		c.hasTurn = false
	}
	if c.used >= c.computeTime { // a short turn can end before the alarm is heard
		c.cancel(c.overtime)
	}
}

func (c *clock) stop() {
	c.pause()
	c.cancel(nil)
}
