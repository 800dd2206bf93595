package generate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// A strict reader accepts only a judge's exact format and limits. It shares no
// code with the generators.
type strict struct {
	t       *testing.T
	text    string
	lines   []string
	maxSide int
}

// A parsed case has its rows in the oracle's symbols.
type parsed struct {
	rows    []string
	power   int
	sources []oracle.Source
}

var (
	judgesMaxSide = map[string]int{"chain": 1000, "maze": 8, "light": 100}
	plainNumber   = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)
)

func parse(t *testing.T, p *Problem, in Input) []parsed {
	t.Helper()
	return parseUpTo(t, p, in, judgesMaxSide[p.Name])
}

func parseUpTo(t *testing.T, p *Problem, in Input, maxSide int) []parsed {
	t.Helper()
	text := p.Text(in)
	s := &strict{t: t, text: text, lines: strings.Split(text, "\n"), maxSide: maxSide}
	cases := map[string]func() []parsed{"chain": s.chain, "maze": s.mazes, "light": s.light}[p.Name]()
	s.require(slices.Equal(s.lines, []string{""}), "one line end after the last line, and nothing more")
	return cases
}

func (s *strict) require(ok bool, what string) {
	if !ok {
		s.t.Fatalf("want %s in:\n%.400s", what, s.text)
	}
}

func (s *strict) fields(n int) []string {
	s.require(len(s.lines) > 0, "another line")
	fields := strings.Split(s.lines[0], " ")
	s.lines = s.lines[1:]
	s.require(len(fields) == n, "another number of fields")
	return fields
}

// numbers reads a line of numbers, each within its range.
func (s *strict) numbers(ranges ...[2]int) []int {
	var numbers []int
	for i, field := range s.fields(len(ranges)) {
		n, _ := strconv.Atoi(field)
		s.require(plainNumber.MatchString(field) && ranges[i][0] <= n && n <= ranges[i][1], "a number within the limits")
		numbers = append(numbers, n)
	}
	return numbers
}

func (s *strict) rows(height, width int, symbols, oracleSymbols string) []string {
	rows := make([]string, height)
	for y := range rows {
		row := make([]byte, width)
		for x, field := range s.fields(width) {
			s.require(len(field) == 1 && strings.Contains(symbols, field), "one of the judge's symbols")
			row[x] = oracleSymbols[strings.Index(symbols, field)]
		}
		rows[y] = string(row)
	}
	return rows
}

func (s *strict) chain() []parsed {
	n := s.numbers([2]int{1, s.maxSide}, [2]int{1, s.maxSide}, [2]int{1, 2})
	return []parsed{{rows: s.rows(n[0], n[1], "0*", ".*"), power: n[2]}}
}

func (s *strict) mazes() []parsed {
	cases := make([]parsed, s.numbers([2]int{1, 1000})[0])
	for i := range cases {
		n := s.numbers([2]int{1, s.maxSide}, [2]int{1, s.maxSide})
		rows := s.rows(n[0], n[1], "01234", "#.SER")
		s.require(len(oracle.Find(rows, 'S')) == 1 && len(oracle.Find(rows, 'E')) == 1, "one start and one exit")
		cases[i].rows = rows
	}
	return cases
}

func (s *strict) light() []parsed {
	n := s.numbers([2]int{1, s.maxSide}, [2]int{1, 25}, [2]int{0, 5})
	s.require(n[1]+n[2] <= 25, "up to 25 sources")
	c, taken := parsed{rows: slices.Repeat([]string{strings.Repeat(".", n[0])}, n[0])}, map[grid.Cell]bool{}
	for i := range n[1] + n[2] {
		at := s.numbers([2]int{1, n[0]}, [2]int{1, n[0]})
		cell := grid.Cell{Row: at[0], Col: at[1]}
		s.require(!taken[cell], "one source a cell")
		taken[cell], c.sources = true, append(c.sources, oracle.Source{Cell: cell, Square: i >= n[1], Radius: 2})
	}
	return []parsed{c}
}

func (c parsed) explosions(power int) []oracle.Event {
	chain := oracle.Chain{Rows: c.rows, Power: power}
	return chain.Trace(chain.Triggers())
}

func (c parsed) detonations(power int) int {
	events := c.explosions(power)
	if len(events) == 0 {
		return 0
	}
	return events[len(events)-1].Value
}

func (c parsed) steps(timer int) int {
	moves, ok := oracle.Maze{Rows: c.rows, Timer: timer}.Escape()
	if !ok {
		return -1
	}
	return len(moves)
}

func (c parsed) lit(sources int) []string {
	return oracle.Light{Rows: c.rows, Sources: c.sources[:sources]}.Lit()
}

func (c parsed) answer(p *Problem) int {
	switch p {
	case Chain:
		return c.detonations(c.power)
	case Maze:
		return c.steps(6)
	default:
		return len(oracle.Find(c.lit(len(c.sources)), '.'))
	}
}
