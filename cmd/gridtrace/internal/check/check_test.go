package check

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/program"
)

func TestOutputIsJudgedAsAJudgeWould(t *testing.T) {
	tests := []struct {
		name   string
		result program.Result
		want   Verdict
	}{
		{"the same", program.Result{Stdout: "4\n-1\n"}, Pass},
		{"CRLF", program.Result{Stdout: "4\r\n-1\r\n"}, Pass},
		{"no last line end", program.Result{Stdout: "4\n-1"}, Pass},
		{"trailing white space", program.Result{Stdout: "4 \t\n-1 \n\n \n"}, Pass},
		{"notes on standard error", program.Result{Stdout: "4\n-1\n", Stderr: "debug"}, Pass},
		{"an indent", program.Result{Stdout: " 4\n-1\n"}, WrongAnswer},
		{"one line", program.Result{Stdout: "4 -1\n"}, WrongAnswer},
		{"a blank line between", program.Result{Stdout: "4\n\n-1\n"}, WrongAnswer},
		{"a decimal point", program.Result{Stdout: "4.0\n-1\n"}, WrongAnswer},
		{"a line too many", program.Result{Stdout: "4\n-1\n-1\n"}, WrongAnswer},
		{"nothing", program.Result{}, WrongAnswer},
		{"right, but crashed", program.Result{Stdout: "4\n-1\n", Crash: "exit status 1"}, Crash},
		{"right, but hung", program.Result{Stdout: "4\n-1\n", TimedOut: true}, TimeOut},
		{"endless", program.Result{Flooded: true}, OutputLimit},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := judge(tt.result, "4\n-1\n"); got != tt.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

// A spoiled program is a right solution of chain whose results are changed.
type spoiled func(right program.Result, words int, limit time.Duration) program.Result

func (s spoiled) Run(ctx context.Context, input string, limit time.Duration) (program.Result, error) {
	right, err := solution{solve: solveChain}.Run(ctx, input, limit)
	return s(right, len(strings.Fields(input)), limit), errors.Join(err, ctx.Err())
}

func (spoiled) MissingSource(program.Result) error { return nil }

func TestShrinkingKeepsTheKindOfFailure(t *testing.T) {
	f := mustRun(t, newChecker(generate.Chain, spoiled(func(_ program.Result, words int, _ time.Duration) program.Result {
		switch {
		case words >= 15:
			return program.Result{Crash: "signal SIGSEGV"}
		case words >= 9:
			return program.Result{Crash: "exit status 1"}
		default:
			return program.Result{Stdout: "wrong"}
		}
	}))).Failure
	if f.Crash != "signal SIGSEGV" || f.Words() < 15 || f.Words() > 18 {
		t.Errorf("got %+v", f)
	}
}

func TestAFailureThatComesAndGoesIsNamedAndShrunk(t *testing.T) {
	runs := 0
	report := mustRun(t, newChecker(generate.Chain, spoiled(func(r program.Result, _ int, _ time.Duration) program.Result {
		runs++
		if runs%3 == 1 {
			r.Stdout = "wrong"
		}
		return r
	})))
	if !report.Unsteady || report.Failure.Stdout != "wrong" || report.Failure.Text != "1 1 1\n0\n" {
		t.Errorf("got %+v, %+v", report, report.Failure)
	}
}

func TestAnInputThatOnlyJustFailsGivesWayToOneThatAlwaysDoes(t *testing.T) {
	runs := map[int]int{}
	report := mustRun(t, newChecker(generate.Chain, spoiled(func(r program.Result, words int, _ time.Duration) program.Result {
		runs[words]++
		if words > 1000 || words > 500 && runs[words] == 1 {
			r.Crash = "signal SIGSEGV"
		}
		return r
	})))
	if report.Unsteady || report.Failure.Words() <= 1000 || report.Failure.Words() > 2000 {
		t.Errorf("got %+v with %d words", report, report.Failure.Words())
	}
}

func TestAHangIsShrunkWithoutWaitingOutTheLimitEachTime(t *testing.T) {
	var waited time.Duration
	c := newChecker(generate.Chain, spoiled(func(_ program.Result, _ int, limit time.Duration) program.Result {
		waited += limit
		return program.Result{TimedOut: true, Took: limit}
	}))
	f := mustRun(t, c).Failure
	if f.Words() != 4 || f.Took != c.TimeLimit || waited > 3*c.TimeLimit {
		t.Errorf("waited %v for %+v", waited, f)
	}
}

func TestAShrunkTimeOutStillExceedsTheRealLimit(t *testing.T) {
	f := mustRun(t, newChecker(generate.Chain, spoiled(func(r program.Result, words int, limit time.Duration) program.Result {
		r.TimedOut = time.Duration(words)*time.Second/2 > limit
		return r
	}))).Failure
	if f.Verdict != TimeOut || f.Words() <= 20 || f.Words() > 28 {
		t.Errorf("got %+v", f)
	}
}

func TestAnInterruptionWhileShrinkingGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := newChecker(generate.Chain, spoiled(func(program.Result, int, time.Duration) program.Result { return program.Result{} }))
	c.Progress = func(p Progress) {
		if p.Failure != nil {
			cancel()
		}
	}
	if _, err := c.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
