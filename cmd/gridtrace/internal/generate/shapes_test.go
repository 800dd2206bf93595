package generate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// properties say what each shape promises, in the oracle's terms.
var properties = map[string]func(parsed) bool{
	"chain/random": func(parsed) bool { return true },
	"chain/snake": func(c parsed) bool {
		// The search from the top left gains at most power bombs a level, and one more at each turn.
		events := c.explosions(c.power)
		return c.detonations(c.power) == 1 && len(events)*(c.power+1) >= c.cells() &&
			(events[len(events)-1].Depth+1)*c.power >= len(events)
	},
	"chain/isolated": func(c parsed) bool {
		return c.detonations(c.power) == c.count('*') && c.count('*') >= c.cells()/(c.power+1)
	},
	"chain/gaps": func(c parsed) bool {
		return c.power == 2 && c.detonations(1) == c.count('*') && c.detonations(2) < c.count('*')
	},
	"chain/borders": func(c parsed) bool {
		bombs, height, width := oracle.Find(c.rows, '*'), len(c.rows), len(c.rows[0])
		return !slices.ContainsFunc(bombs, c.isInner) && slices.Contains(bombs, grid.Cell{Row: 1, Col: 1}) &&
			slices.Contains(bombs, grid.Cell{Row: height, Col: width})
	},
	"chain/full": func(c parsed) bool { return c.count('*') == c.cells() },

	"maze/random":      func(parsed) bool { return true },
	"maze/double-back": func(c parsed) bool { return c.steps(6) > 0 && !escapesWithoutReturning(c.rows, "") },
	"maze/last-tick": func(c parsed) bool {
		events := oracle.Maze{Rows: c.rows, Timer: 6}.Trace()
		return c.steps(6) > 0 && events[len(events)-1].Value == 1 && c.steps(5) == -1
	},
	"maze/too-late":  func(c parsed) bool { return c.steps(6) == -1 && c.steps(7) > 0 },
	"maze/walled-in": func(c parsed) bool { return oracle.Maze{Rows: c.rows}.MinTimer() == 0 },
	"maze/open": func(c parsed) bool {
		from, to := oracle.Find(c.rows, 'S')[0], oracle.Find(c.rows, 'E')[0]
		height, width := len(c.rows), len(c.rows[0])
		return c.count('#') == 0 && max(from.Row-to.Row, to.Row-from.Row) == height-1 && max(from.Col-to.Col, to.Col-from.Col) == width-1
	},
	"maze/snake": func(c parsed) bool {
		return c.steps(6) == c.cells()-c.count('#')-1 && 2*c.count('#') <= c.cells()
	},

	"light/random": func(parsed) bool { return true },
	"light/borders": func(c parsed) bool {
		return !slices.ContainsFunc(c.sources, func(s oracle.Source) bool { return c.isInner(s.Cell) })
	},
	"light/lit-cells": func(c parsed) bool {
		for i, s := range c.sources[1:] {
			if c.lit(i + 1)[s.Cell.Row-1][s.Cell.Col-1] != '+' {
				return false
			}
		}
		return !slices.Equal(c.lit(1), c.lit(len(c.sources)))
	},
	"light/corners": func(c parsed) bool {
		isOffCorner := func(s oracle.Source) bool { return s.Cell.Row%len(c.rows) > 1 || s.Cell.Col%len(c.rows) > 1 }
		return len(c.sources) == 4 && !slices.ContainsFunc(c.sources, isOffCorner)
	},
	"light/torches": func(c parsed) bool {
		return !slices.ContainsFunc(c.sources, func(s oracle.Source) bool { return s.Square })
	},
	"light/crowded": func(c parsed) bool { return len(c.sources) == 25 },
}

func (c parsed) cells() int            { return len(c.rows) * len(c.rows[0]) }
func (c parsed) count(symbol byte) int { return len(oracle.Find(c.rows, symbol)) }

func (c parsed) isInner(at grid.Cell) bool {
	return at.Row > 1 && at.Col > 1 && at.Row < len(c.rows) && at.Col < len(c.rows[0])
}

// escapesWithoutReturning tries every walk that goes on from moves and enters no cell twice.
func escapesWithoutReturning(rows []string, moves string) bool {
	at, timeLeft := oracle.Find(rows, 'S')[0], 6
	entered := []grid.Cell{at}
	for _, move := range moves {
		i := strings.IndexRune("UDLR", move)
		at, timeLeft = grid.Cell{Row: at.Row + []int{-1, 1, 0, 0}[i], Col: at.Col + []int{0, 0, -1, 1}[i]}, timeLeft-1
		outside := at.Row < 1 || at.Col < 1 || at.Row > len(rows) || at.Col > len(rows[0])
		if outside || timeLeft == 0 || rows[at.Row-1][at.Col-1] == '#' || slices.Contains(entered, at) {
			return false
		}
		if rows[at.Row-1][at.Col-1] == 'R' {
			timeLeft = 6
		}
		entered = append(entered, at)
	}
	return rows[at.Row-1][at.Col-1] == 'E' ||
		slices.ContainsFunc([]string{"U", "D", "L", "R"}, func(move string) bool { return escapesWithoutReturning(rows, moves+move) })
}

// smallest has the sizes, short side first, from which on a shape must fit. The
// errors and the manual give the same.
var smallest = map[string][][2]int{
	"chain/gaps":  {{1, 3}},
	"maze/random": {{1, 2}}, "maze/snake": {{1, 2}}, "maze/open": {{1, 2}}, "maze/walled-in": {{1, 3}, {2, 2}},
	"maze/double-back": {{2, 5}, {3, 4}}, "maze/last-tick": {{1, 6}, {2, 4}, {3, 3}}, "maze/too-late": {{1, 7}, {2, 5}, {3, 3}},
	"light/lit-cells": {{3, 3}}, "light/corners": {{2, 2}}, "light/crowded": {{5, 5}},
}

func mustFit(name string, height, width int) bool {
	return smallest[name] == nil || slices.ContainsFunc(smallest[name], func(size [2]int) bool {
		return min(height, width) >= size[0] && max(height, width) >= size[1]
	})
}

func TestEveryShapeHasItsPropertyAtEverySizeThatCanHoldIt(t *testing.T) {
	sides := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 21}
	for _, p := range Problems {
		for _, shape := range p.Shapes {
			name := p.Name + "/" + shape.Name
			t.Run(name, func(t *testing.T) {
				for i := range len(sides) * len(sides) {
					spec := Spec{Shape: shape.Name, Height: sides[i/len(sides)], Width: sides[i%len(sides)]}
					if p == Light && spec.Height != spec.Width {
						continue
					}
					for seed := range uint64(12) {
						in, err := p.New(seed+uint64(100*i), spec)
						if !mustFit(name, spec.Height, spec.Width) {
							if err == nil || !strings.Contains(err.Error(), "needs "+shape.needs) {
								t.Fatalf("%+v: got error %v", spec, err)
							}
							break
						}
						gridtest.Must(t, err)
						c := parseUpTo(t, p, in, 21)[0]
						if len(c.rows) != spec.Height || len(c.rows[0]) != spec.Width || !properties[name](c) {
							t.Fatalf("%+v gave:\n%s", spec, p.Text(in))
						}
						wantAnswer(t, p, in, c)
					}
				}
			})
		}
	}
}

func wantAnswer(t *testing.T, p *Problem, in Input, c parsed) {
	t.Helper()
	got, err := p.Answer(t.Context(), p.Text(in))
	if want := fmt.Sprintln(c.answer(p)); got != want || err != nil {
		t.Fatalf("got %q, %v, want %q for:\n%s", got, err, want, p.Text(in))
	}
}

func TestWithoutASizeAShapeKeepsItsPropertyAndTheJudgesLimits(t *testing.T) {
	for _, p := range Problems {
		for _, shape := range p.Shapes {
			for seed := range uint64(30) {
				in, err := p.New(seed, Spec{Shape: shape.Name})
				gridtest.Must(t, err)
				c := parse(t, p, in)[0]
				if c.cells() <= 2500 && !properties[p.Name+"/"+shape.Name](c) { // the oracle is slow
					t.Fatalf("%s, seed %d gave:\n%s", shape.Name, seed, p.Text(in))
				}
			}
		}
	}
}

// A refusal must be true: no maze of such a size has the property.
func TestNoRefusedSizeCouldHoldItsShape(t *testing.T) {
	for _, size := range [][2]int{{1, 2}, {1, 5}, {1, 6}, {1, 8}, {2, 3}, {2, 4}} {
		cells := make([]byte, size[0]*size[1])
		var fill func(i int, ends string)
		fill = func(i int, ends string) {
			if i < len(cells) {
				for _, symbol := range "#.R" + ends {
					cells[i] = byte(symbol)
					fill(i+1, strings.ReplaceAll(ends, string(symbol), ""))
				}
				return
			}
			c := parsed{rows: Case{Width: size[1], cells: cells}.rows()}
			for _, name := range []string{"maze/double-back", "maze/last-tick", "maze/too-late", "maze/walled-in"} {
				if ends == "" && !mustFit(name, size[0], size[1]) && properties[name](c) {
					t.Fatalf("%q is a %s", c.rows, name)
				}
			}
		}
		fill(0, "SE")
	}
}
