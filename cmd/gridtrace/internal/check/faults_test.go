package check

import (
	"flag"
	"testing"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

var seeds = flag.Uint64("seeds", 3, "how many seeds to try each fault with that needs no size")

var solvers = map[*generate.Problem]func(*run){generate.Chain: solveChain, generate.Maze: solveMazes, generate.Light: solveLight}

func newChecker(p *generate.Problem, program Program) *Checker {
	return &Checker{Problem: p, Program: program, Seed: 1, TimeLimit: 10 * time.Second, ShrinkTime: time.Hour, Progress: func(Progress) {}}
}

func mustRun(t *testing.T, c *Checker) Report {
	t.Helper()
	report, err := c.Run(t.Context())
	gridtest.Must(t, err)
	return report
}

func TestRightSolutionsPass(t *testing.T) {
	tests := []struct {
		problem *generate.Problem
		variant string
	}{
		{generate.Chain, "plain"},
		{generate.Chain, "rays stop at a bomb"}, // that bomb's own ray goes on from there
		{generate.Maze, "plain"},
		{generate.Maze, "uses each reset once"},
		{generate.Maze, "the start resets"}, // the timer was full there to begin with
		{generate.Maze, "never crosses the start"},
		{generate.Light, "plain"},
	}
	for _, tt := range tests {
		t.Run(tt.problem.Name+"/"+tt.variant, func(t *testing.T) {
			t.Parallel()
			c := newChecker(tt.problem, solution{solvers[tt.problem], tt.variant})
			c.TimeLimit = time.Hour
			report := mustRun(t, c)
			if report.Failure != nil || report.Inputs != len(tt.problem.Samples)+tt.problem.TrialCount() {
				t.Errorf("got %+v, %+v", report, report.Failure)
			}
		})
	}
}

func TestUsualFaultsAreCaughtAndShrunkTo28Words(t *testing.T) {
	tests := []struct {
		problem *generate.Problem
		want    Verdict
		faults  []string
	}{
		{generate.Chain, WrongAnswer, []string{
			"ignores power 2", "always power 2", "swaps n and m", "diagonal neighbours", "only down and right", "negative index",
			"rows run into each other", "hits only at the full distance", "rays stop at a gap", "at least one detonation",
		}},
		{generate.Maze, WrongAnswer, []string{
			"plain visited flag", "starts with 5", "starts with 7", "resets to 5", "resets to 7", "a reset adds 6",
			"exit at time 0", "reset at time 0", "no exit at time 1", "no reset at time 1", "depth first, and takes the first escape",
			"swaps n and m", "takes the maze for square", "negative index",
			"keeps the visits of the last maze", "keeps the answer of the last maze", "walks into the last maze", "answers only the first maze",
		}},
		{generate.Maze, Crash, []string{"arrays for 7 rows"}},
		{generate.Maze, TimeOut, []string{"loops between resets"}},
		{generate.Light, WrongAnswer, []string{
			"a square torch", "a torch without diagonals", "a glowstone without corners", "ignores glowstones", "counts from 0",
			"swaps a glowstone's row and column", "skips a source on a lit cell", "skips a glowstone on a lit cell", "negative index",
			"misses the last column", "counts light outside", "counts overlaps twice",
		}},
		{generate.Light, Crash, []string{
			"always reads a glowstone", "arrays for 99", "room for 4 glowstones", "no margin above", "no margin beyond 100", "no margin for a glowstone",
		}},
	}
	for _, tt := range tests {
		for _, fault := range tt.faults {
			t.Run(tt.problem.Name+"/"+fault, func(t *testing.T) {
				t.Parallel()
				c := newChecker(tt.problem, solution{solvers[tt.problem], fault})
				for c.Seed = 1; c.Seed <= *seeds; c.Seed++ {
					report := mustRun(t, c)
					if f := report.Failure; f == nil || f.Verdict != tt.want || f.Words() > 28 || report.Unsteady {
						t.Errorf("seed %d: got %+v, %+v", c.Seed, report, f)
					}
				}
			})
		}
	}
}

func TestFaultsThatNeedSizeAreCaught(t *testing.T) {
	tests := []struct {
		problem  *generate.Problem
		fault    string
		want     Verdict
		maxWords int // 0 if shrinking would take the test too long
	}{
		{generate.Chain, "rows for 999", Crash, 1003},
		{generate.Chain, "columns for 999", Crash, 1003},
		{generate.Chain, "recursion of 1000", Crash, 3100},
		{generate.Chain, "cells for a million less one", Crash, 0},
		{generate.Chain, "recursion of 200,000", Crash, 0},
		{generate.Chain, "queue for 600,000", Crash, 0},
		{generate.Chain, "counts in 16 bits", Crash, 0},
		{generate.Chain, "clears all flags for each chain", TimeOut, 0},
		{generate.Maze, "gives up after 30 steps", WrongAnswer, 67},
		{generate.Maze, "a queue for 100 states", WrongAnswer, 67},
		{generate.Maze, "room for 100 answers", Crash, 1 + 101*4},
		{generate.Light, "room for 24 sources", Crash, 53},
		{generate.Light, "room for 24 torches", Crash, 53},
	}
	for _, tt := range tests {
		t.Run(tt.problem.Name+"/"+tt.fault, func(t *testing.T) {
			t.Parallel()
			c := newChecker(tt.problem, solution{solvers[tt.problem], tt.fault})
			if tt.maxWords == 0 {
				c.ShrinkTime = 0
			}
			report := mustRun(t, c)
			f := report.Failure
			if f == nil {
				t.Fatal("passed")
			}
			if f.Verdict != tt.want || report.Unfinished != (tt.maxWords == 0) || !report.Unfinished && f.Words() > tt.maxWords {
				t.Errorf("got %+v: %s with %d words", report, f.Verdict, f.Words())
			}
		})
	}
}

func TestStateFromTheLastMazeIsShownWithTwo(t *testing.T) {
	for _, fault := range []string{"keeps the visits of the last maze", "keeps the answer of the last maze", "walks into the last maze"} {
		f := mustRun(t, newChecker(generate.Maze, solution{solveMazes, fault})).Failure
		if len(f.Input) != 2 || f.WrongCase() != 1 {
			t.Errorf("%s: case %d is wrong in:\n%s", fault, f.WrongCase()+1, f.Text)
		}
	}
}
