package check

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
)

// needsSizeWords is the size above which a shrunk input is taken to need its size.
const needsSizeWords = 200

var errOutOfTime = errors.New("the time for shrinking is up")

// A shrinker looks for ever simpler inputs that fail in the same way.
type shrinker struct {
	*Checker
	best     *Trial
	earlier  []*Trial      // those that were the best before it
	limit    time.Duration // for one run
	attempts int           // runs of an input before it counts as passed
	deadline time.Time
	passed   map[[sha256.Size]byte]bool
}

// shrink replaces the report's failure with a simpler one. slowest is the longest
// that the program has taken to pass.
func (c *Checker) shrink(ctx context.Context, report Report, slowest time.Duration) (Report, error) {
	s := &shrinker{Checker: c, best: report.Failure, limit: c.TimeLimit, attempts: 1, deadline: time.Now().Add(c.ShrinkTime)}
	var err error
	if s.best.Verdict == TimeOut {
		err = s.shrinkTimeOut(ctx, slowest)
	} else {
		report.Unsteady, err = s.shrinkAndRepeat(ctx)
	}
	if errors.Is(err, errOutOfTime) {
		report.Unfinished, err = true, nil
	}
	report.Failure = s.best
	return report, err
}

func ignoreOutOfTime(err error) error {
	if errors.Is(err, errOutOfTime) {
		return nil
	}
	return err
}

// minimize shrinks the best input. No step may lead from there to a small input
// that fails too, so if it stays too large to read, others are tried from the start.
func (s *shrinker) minimize(ctx context.Context) error {
	s.passed = map[[sha256.Size]byte]bool{}
	if err := s.descend(ctx); err != nil {
		return err
	}
	for in := range s.Problem.SmallTrials(s.Seed) {
		stuck := s.best
		if stuck.Words() <= generate.SmallWords || stuck.Words() > needsSizeWords {
			break
		}
		taken, err := s.takeIfItFails(ctx, in)
		if taken {
			err = s.descend(ctx)
		}
		if s.best.Words() >= stuck.Words() {
			s.best = stuck
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// descend takes steps until none keeps the failure.
func (s *shrinker) descend(ctx context.Context) error {
	for before := (*Trial)(nil); before != s.best; {
		before = s.best
		for _, step := range s.Problem.Steps() {
			if err := s.repeatStep(ctx, step); err != nil {
				return err
			}
		}
	}
	return nil
}

// repeatStep goes once through a step's inputs. After taking one, it carries on at
// the same place among those of the new input: the bolder ones have just passed.
func (s *shrinker) repeatStep(ctx context.Context, step generate.Step) error {
	for done, taken := 0, true; taken; {
		taken = false
		seen := 0
		for in := range step(s.best.Input) {
			seen++
			if seen <= done {
				continue
			}
			var err error
			if taken, err = s.takeIfItFails(ctx, in); err != nil {
				return err
			}
			if taken {
				break
			}
			done++
		}
	}
	return nil
}

func (s *shrinker) takeIfItFails(ctx context.Context, in generate.Input) (bool, error) {
	key := sha256.Sum256([]byte(s.Problem.Text(in)))
	if s.passed[key] {
		return false, nil
	}
	for range s.attempts {
		trial, err := s.run(ctx, in)
		if err != nil {
			return false, err
		}
		if trial.failsLike(s.best) {
			s.best, s.earlier = trial, append(s.earlier, s.best)
			return true, nil
		}
	}
	s.passed[key] = true
	return false, nil
}

func (s *shrinker) run(ctx context.Context, in generate.Input) (*Trial, error) {
	if !time.Now().Before(s.deadline) {
		return nil, errOutOfTime
	}
	s.Progress(Progress{Failure: s.best})
	return s.try(ctx, in, s.limit)
}
