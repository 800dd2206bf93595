// Package check finds a small input on which a program for a judge problem fails.
package check

import (
	"context"
	"strings"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/program"
)

// A Verdict is what a judge would say. Its values are printed in JSON.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "pass"
	WrongAnswer Verdict = "wrong-answer"
	Crash       Verdict = "crash"
	TimeOut     Verdict = "time-out"
	OutputLimit Verdict = "output-limit"
)

// A Program is what is checked. [program.Command] is the real one.
type Program interface {
	Run(ctx context.Context, input string, limit time.Duration) (program.Result, error)
	MissingSource(program.Result) error
}

// A Checker checks one program.
type Checker struct {
	Problem    *generate.Problem
	Program    Program
	Seed       uint64
	TimeLimit  time.Duration  // for one run
	ShrinkTime time.Duration  // after which no smaller input is tried
	Progress   func(Progress) // is called before each run
}

// Progress says how far a check has come.
type Progress struct {
	Input, Inputs int    // the number of the input that is being tried, and of all
	Failure       *Trial // the smallest so far, while that is being shrunk
}

// A Trial is one run of the program, judged.
type Trial struct {
	program.Result
	Verdict  Verdict
	Input    generate.Input
	Text     string // of the input
	Expected string
}

// Words returns the size of the input.
func (t *Trial) Words() int { return strings.Count(t.Text, " ") + strings.Count(t.Text, "\n") }

// A Report is the end of a check.
type Report struct {
	Inputs  int    // tried before any shrinking, the one that failed included
	Failure *Trial // nil if the program has passed
	First   *Trial // the failure before any shrinking

	OnSample   bool // whether the first failure was on a sample
	Unsteady   bool // whether the program fails on the input only sometimes
	Unfinished bool // whether shrinking ran out of time
}

// Run tries the samples and then growing inputs, and shrinks the first that fails.
func (c *Checker) Run(ctx context.Context) (Report, error) {
	var report Report
	var slowest time.Duration
	samples := len(c.Problem.Samples)
	for in := range c.inputs {
		report.Inputs++
		c.Progress(Progress{Input: report.Inputs, Inputs: samples + c.Problem.TrialCount()})
		trial, err := c.try(ctx, in, c.TimeLimit)
		if err == nil && report.Inputs == 1 {
			err = c.Program.MissingSource(trial.Result)
		}
		if err != nil {
			return Report{}, err
		}
		if trial.Verdict != Pass {
			report.Failure, report.First, report.OnSample = trial, trial, report.Inputs <= samples
			return c.shrink(ctx, report, slowest)
		}
		slowest = max(slowest, trial.Took)
	}
	return report, nil
}

func (c *Checker) inputs(yield func(generate.Input) bool) {
	for _, sample := range c.Problem.Samples {
		if !yield(sample) {
			return
		}
	}
	c.Problem.Trials(c.Seed)(yield)
}

func (c *Checker) try(ctx context.Context, in generate.Input, limit time.Duration) (*Trial, error) {
	t := &Trial{Input: in, Text: c.Problem.Text(in)}
	var err error
	if t.Expected, err = c.Problem.Answer(ctx, t.Text); err != nil {
		return nil, err
	}
	if t.Result, err = c.Program.Run(ctx, t.Text, limit); err != nil {
		return nil, err
	}
	t.Verdict = judge(t.Result, t.Expected)
	return t, nil
}
