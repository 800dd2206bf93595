package check

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
)

const (
	// repeats is how often a failure is run again to see whether it is steady, and
	// how often each smaller input is run if it is not.
	repeats = 4
	// needsSizeWords is the size above which a shrunk input is taken to need its size.
	needsSizeWords = 200
	// hangCells is the size up to which a time-out is more likely a hang than slow work.
	hangCells = 400
)

var errOutOfTime = errors.New("the time for shrinking is up")

// A shrinker looks for ever simpler inputs that fail in the same way.
type shrinker struct {
	*Checker
	best     *Trial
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

// shrinkAndRepeat gives each input more runs if the failure turns out to come and go.
func (s *shrinker) shrinkAndRepeat(ctx context.Context) (unsteady bool, err error) {
	if err := s.minimize(ctx); err != nil {
		return false, err
	}
	for range repeats {
		again, err := s.run(ctx, s.best.Input)
		if err != nil {
			return false, ignoreOutOfTime(err)
		}
		if !again.failsLike(s.best) {
			s.attempts = repeats
			return true, s.minimize(ctx)
		}
	}
	return false, nil
}

// shrinkTimeOut saves time on a program that hangs, where each step forward would
// cost the whole limit. It shrinks under a limit that is far above any run that
// has passed, and takes the result only if that also times out under the real one.
func (s *shrinker) shrinkTimeOut(ctx context.Context, slowest time.Duration) error {
	short := max(4*slowest, s.TimeLimit/40)
	if slowest == 0 {
		short = s.TimeLimit / 20
	}
	isLarge := func(c generate.Case) bool { return c.Height*c.Width > hangCells }
	if short > s.TimeLimit/2 || slices.ContainsFunc(s.best.Input, isLarge) {
		return s.minimize(ctx)
	}
	first := s.best
	s.limit = short
	err := s.minimize(ctx)
	if s.best == first || ignoreOutOfTime(err) != nil {
		return err
	}
	confirmed, confirmErr := s.try(ctx, s.best.Input, s.TimeLimit)
	if confirmErr != nil {
		return confirmErr
	}
	if confirmed.failsLike(first) {
		s.best = confirmed
		return err
	}
	s.best, s.limit = first, s.TimeLimit
	return s.minimize(ctx)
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
			s.best = trial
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
