package check

// The user will run the input that is reported, so it should fail for them too.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/generate"
)

const (
	// repeats is how often a failure is run again to see whether it is steady, and
	// how often each smaller input is run if it is not.
	repeats = 4
	// hangCells is the size up to which a time-out is more likely a hang than slow work.
	hangCells = 400
)

// shrinkAndRepeat shrinks a failure, and finds out whether it comes and goes. If
// so, it shrinks again with more runs of each input.
func (s *shrinker) shrinkAndRepeat(ctx context.Context) (unsteady bool, err error) {
	shrinkErr := s.minimize(ctx)
	if ignoreOutOfTime(shrinkErr) != nil {
		return false, shrinkErr
	}
	candidates := []*Trial{s.best}
	if s.best.Words() > needsSizeWords {
		// An input that only just overflows the stack does not do so in every run,
		// but one of the larger ones before it may.
		candidates = slices.Concat(s.earlier, candidates)
	}
	s.deadline = s.deadline.Add(s.ShrinkTime / 10) // shrinking may have used up the rest
	for _, trial := range slices.Backward(candidates) {
		steady, err := s.failsEveryTime(ctx, trial)
		if err != nil {
			return false, cmp.Or(ignoreOutOfTime(err), shrinkErr)
		}
		if steady {
			s.best = trial
			return false, shrinkErr
		}
	}
	s.attempts = repeats
	return true, s.minimize(ctx)
}

func (s *shrinker) failsEveryTime(ctx context.Context, trial *Trial) (bool, error) {
	for range repeats {
		again, err := s.run(ctx, trial.Input)
		if err != nil || !again.failsLike(trial) {
			return false, err
		}
	}
	return true, nil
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
