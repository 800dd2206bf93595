package main

import (
	"fmt"
	"log"
	"math"
	"strings"
	"time"
)

// A runner does a job once, and returns its answer and the seconds that count.
type runner func() (answer int, seconds float64)

func timed(job func() int) runner {
	return func() (int, float64) {
		began := time.Now()
		answer := job()
		return answer, time.Since(began).Seconds()
	}
}

// race lets the runners take turns, and returns the best time of each. A turn is
// several runs, so that each gets warm caches. All answers must agree.
func race(turns, runs int, runners ...runner) []float64 {
	best, want := make([]float64, len(runners)), math.MinInt
	for turn := range turns {
		for i, run := range runners {
			for n := range runs {
				answer, seconds := run()
				if want != math.MinInt && answer != want {
					log.Panicf("runner %d answers %d, but another %d", i, answer, want)
				}
				if want = answer; turn+n == 0 || seconds < best[i] {
					best[i] = seconds
				}
			}
		}
	}
	return best
}

func header(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
}

func row(cells ...any) {
	for _, cell := range cells {
		fmt.Printf("| %v ", cell)
	}
	fmt.Println("|")
}

func ms(seconds float64) string {
	if seconds >= 0.1 {
		return fmt.Sprintf("%.0f ms", seconds*1000)
	}
	return fmt.Sprintf("%.3g ms", seconds*1000)
}

// verdict marks a figure that misses its target.
func verdict(figure string, met bool) string {
	if met {
		return figure
	}
	return "**" + figure + " (missed)**"
}

// speedup compares two times. A target of 0 means that there is none.
func speedup(ours, theirs, target float64) string {
	return verdict(fmt.Sprintf("%.2fx", theirs/ours), theirs/ours >= target)
}

func size(side int) string { return fmt.Sprintf("%d x %d", side, side) }
