package check

// These solutions run in-process, so that many faults can be tried with many seeds.
// Each is right unless it is given the name of a fault. A panic is its crash, and
// it counts its work in place of taking time.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/program"
)

type solution struct {
	solve func(*run)
	fault string
}

type run struct {
	fault  string
	words  []string
	out    strings.Builder
	budget int64 // of work
}

const workTime = 100 * time.Nanosecond

type outOfTime struct{}

func (s solution) Run(_ context.Context, input string, limit time.Duration) (result program.Result, _ error) {
	r := &run{fault: s.fault, words: strings.Fields(input), budget: int64(limit / workTime)}
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case outOfTime{}:
			result.TimedOut = true
		default:
			result.Crash = "exit status 2"
		}
		result.Stdout, result.Took = r.out.String(), limit-time.Duration(r.budget)*workTime
	}()
	s.solve(r)
	return result, nil
}

func (solution) MissingSource(program.Result) error { return nil }

func (r *run) has(fault string) bool { return r.fault == fault }
func (r *run) print(answer int)      { fmt.Fprintln(&r.out, answer) }

func (r *run) word() string {
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

func (r *run) number() int {
	n, _ := strconv.Atoi(r.word())
	return n
}

func (r *run) work(amount int) {
	r.budget -= int64(amount)
	if r.budget < 0 {
		panic(outOfTime{})
	}
}

func (r *run) crashIf(fault string, happens bool) {
	if r.has(fault) && happens {
		panic(fault)
	}
}

type point struct{ row, col int }

var directions = []point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func (p point) plus(d point, times int) point { return point{p.row + d.row*times, p.col + d.col*times} }
func (p point) within(height, width int) bool {
	return p.row >= 0 && p.col >= 0 && p.row < height && p.col < width
}

// wrapped is where Python's negative indexes lead.
func (p point) wrapped(height, width int) point {
	if p.row < 0 {
		p.row += height
	}
	if p.col < 0 {
		p.col += width
	}
	return p
}

func solveChain(r *run) {
	height, width, power := r.number(), r.number(), r.number()
	r.crashIf("rows for 999", height == 1000)
	r.crashIf("columns for 999", width == 1000)
	r.crashIf("cells for a million less one", height*width == 1_000_000)
	rays := slices.Clone(directions)
	switch r.fault {
	case "ignores power 2":
		power = 1
	case "always power 2":
		power = 2
	case "swaps n and m":
		height, width = width, height
	case "diagonal neighbours":
		rays = append(rays, point{1, 1}, point{-1, -1}, point{1, -1}, point{-1, 1})
	case "only down and right":
		rays = []point{{1, 0}, {0, 1}}
	}
	bombs := make([]bool, height*width)
	for i := range bombs {
		bombs[i] = r.word() == "*"
	}
	hits := func(from point) (found []point) {
		for _, ray := range rays {
			for distance := 1; distance <= power; distance++ {
				p := from.plus(ray, distance)
				if r.has("negative index") {
					p = p.wrapped(height, width)
				}
				if i := p.row*width + p.col; r.has("rows run into each other") && i >= 0 {
					p = point{i / width, i % width}
				}
				hit := p.within(height, width) && bombs[p.row*width+p.col]
				if hit && (distance == power || !r.has("hits only at the full distance")) {
					bombs[p.row*width+p.col], found = false, append(found, p)
				}
				if hit && r.has("rays stop at a bomb") || !hit && r.has("rays stop at a gap") {
					break
				}
			}
		}
		return found
	}
	count := 0
	for i := range bombs {
		if !bombs[i] {
			continue
		}
		bombs[i] = false
		count++
		r.crashIf("counts in 16 bits", count > 65535)
		if r.has("clears all flags for each chain") {
			r.work(len(bombs) / 100)
		}
		level := []point{{i / width, i % width}}
		for depth, size := 0, 0; len(level) > 0; depth++ {
			size += len(level)
			r.crashIf("recursion of 1000", depth > 990)
			r.crashIf("recursion of 200,000", depth > 200_000)
			r.crashIf("queue for 600,000", size > 600_000)
			var next []point
			for _, p := range level {
				next = append(next, hits(p)...)
			}
			level = next
		}
	}
	if r.has("at least one detonation") {
		count = max(count, 1)
	}
	r.print(count)
}

type maze struct {
	*run
	height, width int
	cells         [8][8]int // what an earlier, larger maze has left stays
	mostTime      [8][8]int
	best          int
}

type state struct {
	point
	time, steps int
}

func solveMazes(r *run) {
	m := &maze{run: r, best: -1}
	for i := range r.number() {
		r.crashIf("room for 100 answers", i >= 100)
		m.height, m.width = r.number(), r.number()
		r.crashIf("arrays for 7 rows", m.height == 8)
		if r.has("swaps n and m") {
			m.height, m.width = m.width, m.height
		}
		first := state{time: 6}
		for j := range m.height * m.width {
			p := point{j / m.width, j % m.width}
			m.cells[p.row][p.col] = r.number()
			if m.cells[p.row][p.col] == 2 {
				first.point = p
			}
		}
		if !r.has("keeps the visits of the last maze") {
			m.mostTime = [8][8]int{}
		}
		if !r.has("keeps the answer of the last maze") {
			m.best = -1
		}
		m.search(first)
		r.print(m.best)
		if r.has("answers only the first maze") {
			return
		}
	}
}

func (m *maze) search(first state) {
	if m.has("starts with 5") {
		first.time--
	} else if m.has("starts with 7") {
		first.time++
	}
	m.mostTime[first.row][first.col] = first.time
	queued := 1
	for pending := []state{first}; len(pending) > 0; {
		m.work(100)
		var s state
		if m.has("depth first, and takes the first escape") {
			s, pending = pending[len(pending)-1], pending[:len(pending)-1]
		} else {
			s, pending = pending[0], pending[1:]
		}
		if m.cells[s.row][s.col] == 3 {
			m.best = s.steps
			return
		}
		for _, d := range directions {
			next, ok := m.step(s, d)
			if ok && m.enter(next) && (queued < 100 || !m.has("a queue for 100 states")) {
				pending, queued = append(pending, next), queued+1
			}
		}
	}
}

func (m *maze) step(s state, d point) (state, bool) {
	next, height, width := state{s.plus(d, 1), s.time - 1, s.steps + 1}, m.height, m.width
	switch m.fault {
	case "takes the maze for square":
		height, width = min(height, width), min(height, width)
	case "walks into the last maze":
		height, width = 8, 8
	case "negative index":
		next.point = next.wrapped(height, width)
	}
	if !next.within(height, width) {
		return next, false
	}
	cell := m.cells[next.row][next.col]
	inTime := next.time > 0 || next.time == 0 && (cell == 3 && m.has("exit at time 0") || cell == 4 && m.has("reset at time 0"))
	if next.time == 1 && (cell == 3 && m.has("no exit at time 1") || cell == 4 && m.has("no reset at time 1")) {
		inTime = false
	}
	if cell == 4 || cell == 2 && m.has("the start resets") {
		switch m.fault {
		case "resets to 5":
			next.time = 5
		case "resets to 7":
			next.time = 7
		case "a reset adds 6":
			next.time = min(next.time+6, 20)
		default:
			next.time = 6
		}
	}
	tooLong := next.steps > 30 && m.has("gives up after 30 steps")
	return next, inTime && cell != 0 && !tooLong && (cell != 2 || !m.has("never crosses the start"))
}

func (m *maze) enter(s state) bool {
	before := m.mostTime[s.row][s.col]
	m.mostTime[s.row][s.col] = max(before, s.time)
	switch m.fault {
	case "plain visited flag":
		return before == 0
	case "uses each reset once":
		return before == 0 || m.cells[s.row][s.col] != 4 && s.time >= before
	case "loops between resets":
		return s.time >= before
	default:
		return s.time > before || m.cells[s.row][s.col] == 3
	}
}

func solveLight(r *run) {
	side, torches, glowstones := r.number(), r.number(), r.number()
	r.crashIf("arrays for 99", side == 100)
	r.crashIf("room for 24 sources", torches+glowstones == 25)
	r.crashIf("room for 24 torches", torches == 25)
	r.crashIf("room for 4 glowstones", glowstones == 5)
	if r.has("always reads a glowstone") {
		glowstones = max(glowstones, 1)
	} else if r.has("ignores glowstones") {
		glowstones = 0
	}
	lit, stamped := map[point]bool{}, 0
	for i := range torches + glowstones {
		source, torch := point{r.number() - 1, r.number() - 1}, i < torches
		if r.has("counts from 0") {
			source = source.plus(point{1, 1}, 1)
		} else if r.has("swaps a glowstone's row and column") && !torch {
			source = point{source.col, source.row}
		}
		if lit[source] && (r.has("skips a source on a lit cell") || !torch && r.has("skips a glowstone on a lit cell")) {
			continue
		}
		for j := range 25 {
			d := point{j/5 - 2, j%5 - 2}
			p := source.plus(d, 1)
			if !r.lights(d, torch) {
				continue
			}
			r.crashIf("no margin above", p.row < -1)
			r.crashIf("no margin beyond 100", p.row > 100 && p.col > 100)
			r.crashIf("no margin for a glowstone", !torch && p.row > 100 && p.col > 100)
			if r.has("negative index") {
				p = p.wrapped(side, side)
			}
			if p.within(side, side) && (p.col < side-1 || !r.has("misses the last column")) || r.has("counts light outside") {
				lit[p] = true
				stamped++
			}
		}
	}
	if r.has("counts overlaps twice") {
		r.print(side*side - stamped)
	} else {
		r.print(side*side - len(lit))
	}
}

func (r *run) lights(d point, torch bool) bool {
	down, right := max(d.row, -d.row), max(d.col, -d.col)
	switch {
	case !torch && r.has("a glowstone without corners"):
		return down+right < 4
	case !torch || r.has("a square torch"):
		return true
	case r.has("a torch without diagonals"):
		return down == 0 || right == 0
	default:
		return down+right <= 2
	}
}
