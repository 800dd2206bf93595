// Package judge reads puzzles in the input formats of their judges.
//
// It reads a text alike whether it is clean or has title lines, a code fence,
// blank lines, any line ends, commas, tabs or full-width forms, or has been
// flattened onto one line. Whatever could be read in two ways is refused.
//
// Errors are of type [*grid.InputError] or [*grid.LimitError], and name the line.
package judge

import (
	"cmp"
	"errors"
	"iter"

	"github.com/gridtrace/gridtrace/solver/chain"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/light"
	"github.com/gridtrace/gridtrace/solver/maze"
)

// Chain reads "n m p" and n rows of m symbols. The text sets opts.Power.
func Chain(text string, opts chain.Options) (*chain.Puzzle, error) {
	s := newScanner(text)
	header, err := s.header("n m p", 1, 1, 1)
	if err != nil {
		return nil, err
	}
	if err := s.here(check.Size(field, header[0], header[1], opts.Limits)); err != nil {
		return nil, err
	}
	opts.Power = header[2]
	p, err := readGrid(s, header[0], header[1], chain.New, opts)
	if err := cmp.Or(err, s.end("the last row")); err != nil {
		return nil, err
	}
	return p, nil
}

// Mazes reads the number of cases and then "n m" and the rows of each, or one
// case without that number. It yields the cases one at a time, so that memory
// does not grow with their number. An error is yielded last, and voids the cases
// before it.
func Mazes(text string, opts maze.Options) iter.Seq2[*maze.Puzzle, error] {
	return func(yield func(*maze.Puzzle, error) bool) {
		counted, err := hasCount(text, opts)
		if err == nil {
			err = readMazes(text, counted, opts, func(p *maze.Puzzle) bool { return yield(p, nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// hasCount reports whether a text of mazes starts with their number.
func hasCount(text string, opts maze.Options) (bool, error) {
	if n := newScanner(text).countFields(3); n < 3 {
		return n < 2, nil
	}
	// Flattened text shows what it is only by fitting.
	discard := func(*maze.Puzzle) bool { return true }
	withCount := readMazes(text, true, opts, discard)
	if withCount == nil {
		return true, nil
	}
	without := readMazes(text, false, opts, discard)
	if without == nil {
		return false, nil
	}
	var first, second *grid.InputError
	if errors.As(withCount, &first) && errors.As(without, &second) {
		first.Cause += " (the first line holds more than a maze's header, so it was read as flattened text" +
			" that starts with the number of cases; without that number: " + second.Cause + ")"
	}
	return false, withCount
}

func readMazes(text string, counted bool, opts maze.Options, yield func(*maze.Puzzle) bool) error {
	s, cases := newScanner(text), 1
	if counted {
		header, err := s.header("count", 0)
		if err != nil {
			return err
		}
		cases = header[0]
		if err := s.here(check.Listed(field, cases, opts.Limits)); err != nil {
			return err
		}
	}
	cells, most := 0, opts.Limits.Effective().Cells
	for i := range cases {
		if !s.more() {
			return s.errorf("the text ends after %d of %d cases", i, cases)
		}
		header, err := s.header("n m", 1, 1)
		if err != nil {
			return err
		}
		if err := s.here(check.Size(field, header[0], header[1], opts.Limits)); err != nil {
			return err
		}
		if cells += header[0] * header[1]; cells > most {
			return s.here(&grid.LimitError{Limit: grid.LimitCells, Max: most})
		}
		p, err := readGrid(s, header[0], header[1], maze.New, opts)
		if err != nil || !yield(p) {
			return err
		}
	}
	return s.end("the last case")
}

// Light reads "n m k", then m torches and k glowstones as "row col" on an open
// n x n floor. The text sets the size, torches and glowstones of opts.
func Light(text string, opts light.Options) (*light.Puzzle, error) {
	s := newScanner(text)
	side, torches, glowstones, err := lightHeader(s, opts.Limits)
	if err != nil {
		return nil, err
	}
	var cells []grid.Cell
	for i := range torches + glowstones {
		if !s.more() {
			return nil, s.errorf("the text ends after %d of %d sources", i, torches+glowstones)
		}
		pair, err := s.header("row col", 0, 0)
		if err != nil {
			return nil, err
		}
		c := grid.Cell{Row: pair[0], Col: pair[1]}
		if min(c.Row, c.Col) < 1 || max(c.Row, c.Col) > side {
			return nil, s.here(check.Outside(field, c, side, side))
		}
		cells = append(cells, c)
	}
	if err := s.end("the last source"); err != nil {
		return nil, err
	}
	opts.Height, opts.Width, opts.Torches, opts.Glowstones = side, side, cells[:torches], cells[torches:]
	return light.New(nil, opts)
}

// LightCells returns the size of the floor that [Light] would make, or 0 if it
// would refuse the header. Unlike in the other formats, the length of the text
// says nothing about that size.
func LightCells(text string, limits grid.Limits) int {
	side, _, _, err := lightHeader(newScanner(text), limits)
	if err != nil {
		return 0
	}
	return side * side
}

func lightHeader(s *scanner, limits grid.Limits) (side, torches, glowstones int, err error) {
	header, err := s.header("n m k", 1, 0, 0)
	if err != nil {
		return 0, 0, 0, err
	}
	side, torches, glowstones = header[0], header[1], header[2]
	return side, torches, glowstones, s.here(cmp.Or(
		check.Size(field, side, side, limits),
		check.Listed(field, max(torches, glowstones), limits), // before their sum can overflow
		check.Listed(field, torches+glowstones, limits),
	))
}
