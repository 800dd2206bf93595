package picture

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestAGIFShowsEachEventAndThenTheAnswer(t *testing.T) {
	m := moving(t, readmeMaze, 0)
	if len(m.Image) != 1+26+1 || m.LoopCount != 0 {
		t.Fatalf("there are %d frames, and the loop count is %d", len(m.Image), m.LoopCount)
	}
	if bare := m.frame(0); bare.number(bare.in(1, 3), ink) != -1 {
		t.Error("the first frame is not bare")
	}
	s := m.frame(17)
	if !s.hasCaption("Event 17 of 26: (4,1) time left 4, depth 6 from #13") || s.colour(s.in(4, 0.52)) != alarmInk {
		t.Error("frame 17 does not show event 17")
	}
	if got := s.number(s.in(5, 1), ink); got != 3 || s.colour(s.in(4.7, 1)) != queueFill {
		t.Errorf("(5,1) shows %d, and should be in the queue with 3", got)
	}
	last := m.frame(27)
	if !last.hasCaption("Escaped in 13 steps.") || last.number(last.in(3.23, 1), paper) != 5 || last.count(last.in(3, 4), 5*last.cell(), queueFill) > 0 {
		t.Error("the last frame is not the final state")
	}
}

func TestTheLastEventShowsItsTimeOuts(t *testing.T) {
	m := moving(t, lostMaze, 1000)
	s := m.frame(len(m.Image) - 2)
	if !s.hasCaption("Event 15 of 15") || s.colour(s.in(1, 6.38)) != alarmInk || s.colour(s.in(1.6, 7.08)) != alarmInk || !s.hasKey("timed out") {
		t.Error("the steps left and down from (1,7) are not marked")
	}
}

func TestFireSpreadsFrameByFrame(t *testing.T) {
	m := moving(t, `{"blast": `+example(t, "blast.json")+"}", 0)
	var ticks []int
	for n := range m.Image {
		s := m.frame(n)
		ticks = append(ticks, s.number(s.in(1, 4), ink))
	}
	if want := []int{-1, -1, 1, 1, 1}; !slices.Equal(ticks, want) {
		t.Errorf("(1,4) reads %v, want %v", ticks, want)
	}
}

func corridor(events int) string {
	return fmt.Sprintf(`{"maze": {"details": true, "untimed": true, "rows": ["S%sE"]}}`, strings.Repeat(".", events-2))
}

func TestPace(t *testing.T) {
	tests := []struct {
		name         string
		events       int
		speed        float64
		steps, delay int // the delay is in hundredths of a second
	}{
		{name: "a short search is slow", events: 5, steps: 5, delay: 25},
		{name: "a long one takes 20 s", events: 100_000, steps: 150, delay: 13},
		{name: "a speed", events: 5, speed: 2, steps: 5, delay: 50},
		{name: "more events a second than frames", events: 40, speed: 100, steps: 10, delay: 4},
		{name: "no time at all", events: 5, speed: math.Inf(1), steps: 1, delay: 100},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			m := moving(t, corridor(tt.events), tt.speed)
			if len(m.Image) != tt.steps+2 || m.Delay[1] != tt.delay || m.Delay[tt.steps+1] != 400 {
				t.Fatalf("the delays are %v", m.Delay)
			}
			if !m.frame(tt.steps).hasCaption(fmt.Sprintf("Event %d of %[1]d", tt.events)) {
				t.Error("the last event has no frame")
			}
		})
	}
}

func TestALargeSearchAdvancesEvenly(t *testing.T) {
	const events = 30_000
	s := moving(t, corridor(events), 0).frame(75)
	if behind, ahead := s.colour(s.in(1, 0.48*events)), s.colour(s.in(1, 0.52*events)); !slices.Contains(s.layout.shades, behind) || ahead != paper {
		t.Errorf("halfway, the cells behind are %v and those ahead %v", behind, ahead)
	}
}

func TestATraceWithNoEventsIsOneFrame(t *testing.T) {
	m := moving(t, `{"chain": {"rows": [".#"]}}`, 0)
	if len(m.Image) != 1 || !m.frame(0).hasCaption("0 detonations, 0 bombs exploded.") {
		t.Errorf("there are %d frames", len(m.Image))
	}
}
