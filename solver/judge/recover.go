package judge

import (
	"iter"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/rows"
)

// SplitMazesPastErrors is like [SplitMazes], but an error takes the place of its
// case, and the cases after it follow. It stops where it cannot tell where the next
// case starts, and that error says so.
func SplitMazesPastErrors(text string, limits grid.Limits) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		counted, err := hasCount(text, limits)
		if err != nil {
			// The rows of a flattened text have a fault, but its fields may still fit.
			counted = readMazes(text, true, limits, func(Case) bool { return true }) == nil
			if !counted {
				yield(Case{}, err)
				return
			}
		}
		r, err := newMazeReader(text, counted, limits)
		if err != nil {
			yield(Case{}, err)
			return
		}
		for r.read < r.count {
			c, found, err := r.nextPastErrors()
			if !found {
				err = withCause(err, func(cause string) string { return cause + "; the cases after it cannot be found" })
			}
			if !yield(c, err) || !found || r.cutShort {
				return
			}
		}
		if err := r.end("the last case"); err != nil {
			yield(Case{}, err)
		}
	}
}

// nextPastErrors is like next, and reports whether it has found the case's end.
// After a fault, that is where a case follows: as the header says, or else a row
// sooner or later.
func (r *mazeReader) nextPastErrors() (_ Case, found bool, _ error) {
	before := *r.scanner
	c, err := r.next()
	last := r.read == r.count
	if r.cutShort || err == nil && (r.rest != "" || last || r.atWholeCase()) {
		return c, true, err
	}
	if last {
		r.text, r.rest = "", ""
		return c, true, err
	}
	after := *r.scanner
	header, headerErr := before.header("n m", 1, 1)
	if headerErr != nil || before.rest != "" {
		return c, err == nil, err
	}
	height := header[0]
	if err == nil && before.hasLines(height, header[1]) && after.atHeader() {
		return c, true, nil // the fault is the next case's
	}
	for _, actual := range []int{height, height - 1, height + 1} {
		ahead := before
		if !ahead.skipLines(actual) || !ahead.atWholeCase() {
			continue
		}
		*r.scanner = ahead
		if err == nil && actual != height {
			before.line = c.Line
			err = inCase(r.read, before.errorf("has %d rows, but the header promises %d", actual, height))
			c = Case{}
		}
		return c, true, err
	}
	// The next case has a fault of its own, so only the header is left to go by.
	if err == nil {
		*r.scanner = after
		return c, true, nil
	}
	found = before.skipLines(height) && before.atHeader()
	*r.scanner = before
	return c, found, err
}

func (s *scanner) skipLines(n int) bool {
	for range n {
		if !s.more() {
			return false
		}
		s.takeLine()
	}
	return true
}

// atHeader reports whether the next line has as many fields as a maze's header.
func (s *scanner) atHeader() bool {
	ahead := *s
	return ahead.more() && ahead.countFields(3) == 2
}

// atWholeCase reports whether a header follows, and all the rows that it promises.
func (s *scanner) atWholeCase() bool {
	ahead := *s
	header, err := ahead.header("n m", 1, 1)
	if err != nil || ahead.rest != "" || !ahead.more() {
		return false
	}
	height, width := header[0], header[1]
	return ahead.hasLines(height, width) || height > 1 && rows.Count(ahead.rest) == height*width
}
