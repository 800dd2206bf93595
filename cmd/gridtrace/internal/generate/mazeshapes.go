package generate

import (
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/maze"
)

// doubleBack can be escaped, but only by entering some cell twice. Its corridor
// is one step too long, and has a reset in a dead end near the middle.
var doubleBack = corridorShape{
	length: longestLeg + 2,
	finish: func(r *random, c Case, corridor []int) bool {
		var deadEnds []int
		for _, cell := range corridor[2 : len(corridor)-2] {
			deadEnds = append(deadEnds, diggable(c, cell)...)
		}
		if len(deadEnds) > 0 {
			c.cells[pick(r, deadEnds...)] = reset
		}
		return len(deadEnds) > 0
	},
	holds: func(c Case) bool { return play(c, timer).Outcome == maze.Escaped && !mayEscapeWithoutReturning(c) },
}

// lastTick can be escaped, but the exit is reached with only 1 left on the timer.
var lastTick = corridorShape{
	length: longestLeg + 1,
	holds: func(c Case) bool {
		return play(c, timer).Outcome == maze.Escaped && !nearStartOrReset(c, slices.Index(c.cells, exit), longestLeg-1)
	},
}

// tooLate cannot be escaped, but could be if the timer were allowed to reach 0.
var tooLate = corridorShape{
	length: longestLeg + 2,
	holds: func(c Case) bool {
		return play(c, timer).Outcome == maze.TimedOut && play(c, timer+1).Outcome == maze.Escaped
	},
}

// walledIn could not be escaped with any timer.
var walledIn = corridorShape{
	length: 3,
	finish: func(_ *random, c Case, corridor []int) bool {
		c.cells[corridor[1]] = wall
		return true
	},
	holds: func(c Case) bool { return play(c, timer).Outcome == maze.WalledIn },
}

// play solves a legal maze, which cannot fail.
func play(c Case, timer int) maze.Result {
	p, err := maze.New(c.rows(), maze.Options{Timer: timer})
	if err != nil {
		panic(err)
	}
	result, err := p.Solve(context.Background())
	if err != nil {
		panic(err)
	}
	return result
}

// nearStartOrReset reports whether one of those is within so many steps of a cell.
func nearStartOrReset(c Case, cell, steps int) bool {
	switch symbol := c.cells[cell]; {
	case symbol == start || symbol == reset:
		return true
	case symbol == wall || steps == 0:
		return false
	default:
		return slices.ContainsFunc(c.neighbors(cell), func(next int) bool { return nearStartOrReset(c, next, steps-1) })
	}
}

// mayEscapeWithoutReturning tries the walks that enter no cell twice. Their
// number is exponential, so it says yes if there are too many to rule out.
func mayEscapeWithoutReturning(c Case) bool {
	entered, effortLeft := make([]bool, len(c.cells)), 1000
	var walk func(cell, timeLeft int) bool
	walk = func(cell, timeLeft int) bool {
		if timeLeft == 0 || entered[cell] || c.cells[cell] == wall {
			return false
		}
		effortLeft--
		if c.cells[cell] == exit || effortLeft == 0 {
			return true
		}
		if c.cells[cell] == reset {
			timeLeft = timer
		}
		entered[cell] = true
		escapes := slices.ContainsFunc(c.neighbors(cell), func(next int) bool { return walk(next, timeLeft-1) })
		entered[cell] = false
		return escapes
	}
	return walk(slices.Index(c.cells, start), timer)
}
