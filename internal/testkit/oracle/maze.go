package oracle

import (
	"strings"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// A Maze is a grid of #, ., S, E and R.
type Maze struct {
	Rows  []string
	Timer int
}

const moveLetters = "UDLR"

var moveSteps = []grid.Cell{up, down, left, right}

type mazeState struct {
	cell grid.Cell
	time int
}

// step makes one move, if the rules allow it.
func (m Maze) step(s mazeState, move int) (mazeState, bool) {
	next := mazeState{walk(s.cell, moveSteps[move], 1), s.time - 1}
	symbol := at(m.Rows, next.cell)
	if symbol == 'R' {
		next.time = m.Timer
	}
	return next, symbol != outside && symbol != '#' && s.time > 1
}

// Escape searches all (cell, time left) states without pruning, and returns the
// first of the shortest escapes.
func (m Maze) Escape() (moves string, ok bool) {
	first := mazeState{Find(m.Rows, 'S')[0], m.Timer}
	paths := map[mazeState]string{first: ""}
	for queue := []mazeState{first}; len(queue) > 0; queue = queue[1:] {
		if at(m.Rows, queue[0].cell) == 'E' {
			return paths[queue[0]], true
		}
		for move := range moveSteps {
			next, allowed := m.step(queue[0], move)
			if _, seen := paths[next]; allowed && !seen {
				paths[next], queue = paths[queue[0]]+moveLetters[move:move+1], append(queue, next)
			}
		}
	}
	return "", false
}

// MinTimer tries every timer, and returns the first that allows an escape, or 0.
func (m Maze) MinTimer() int {
	// With resets everywhere, only walls matter.
	easy := Maze{Timer: 2}
	for _, row := range m.Rows {
		easy.Rows = append(easy.Rows, strings.ReplaceAll(row, ".", "R"))
	}
	if _, ok := easy.Escape(); !ok {
		return 0
	}
	for m.Timer = 1; ; m.Timer++ {
		if _, ok := m.Escape(); ok {
			return m.Timer
		}
	}
}

// Walk reports whether moves obey the rules and end on an exit.
func (m Maze) Walk(moves string) bool {
	s := mazeState{Find(m.Rows, 'S')[0], m.Timer}
	for _, letter := range moves {
		var allowed bool
		if s, allowed = m.step(s, strings.IndexRune(moveLetters, letter)); !allowed {
			return false
		}
	}
	return at(m.Rows, s.cell) == 'E'
}

// Trace follows the trace order of the rules.
func (m Maze) Trace() []Event {
	var events []Event
	start := Find(m.Rows, 'S')[0]
	mostTime := map[grid.Cell]int{start: m.Timer}
	for queue := []Event{root(start, m.Timer)}; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		e.Sequence = int64(len(events) + 1)
		for move := range moveSteps {
			next, allowed := m.step(mazeState{e.Cell, e.Value}, move)
			switch symbol := at(m.Rows, next.cell); {
			case symbol == outside:
			case symbol == '#':
				e.saw(next.cell, grid.Wall)
			case !allowed:
				e.saw(next.cell, grid.TimedOut)
			case mostTime[next.cell] >= next.time:
				e.saw(next.cell, grid.Seen)
			case symbol == 'E':
				e.saw(next.cell, grid.Queued)
				last := e.child(next.cell, next.time)
				last.Sequence = e.Sequence + 1
				return append(events, e, last)
			default:
				e.saw(next.cell, grid.Queued)
				mostTime[next.cell], queue = next.time, append(queue, e.child(next.cell, next.time))
			}
		}
		events = append(events, e)
	}
	return events
}
