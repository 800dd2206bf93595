package oracle

import (
	"maps"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// A Blast is a board of ., #, * and +.
type Blast struct {
	Rows          []string
	Power         int
	Powers, Fuses map[grid.Cell]int
	Delay         int
	BombsStopRays bool
}

// A Wave is what one tick sets off, burns and destroys, in reading order.
type Wave struct {
	Tick                  int
	Bombs, Burned, Crates []grid.Cell
}

// Run plays one tick after another on a copy of the board.
func (b Blast) Run() (waves []Wave, events []Event) {
	board, due := slices.Clone(b.Rows), map[grid.Cell]Event{}
	for c, fuse := range b.Fuses {
		due[c] = root(c, fuse)
	}
	for tick := 0; len(due) > 0; tick++ {
		var queue []grid.Cell
		for _, c := range Find(board, '*') {
			if e, lit := due[c]; lit && e.Value == tick {
				queue = append(queue, c)
			}
		}
		burned := map[grid.Cell]bool{}
		for ; len(queue) > 0; queue = queue[1:] {
			e := due[queue[0]]
			e.Sequence, burned[e.Cell] = int64(len(events)+1), true
			b.shoot(board, &e, func(c grid.Cell, symbol byte) grid.Verdict {
				burned[c] = true
				if symbol != '*' {
					return map[byte]grid.Verdict{'.': grid.Burned, '+': grid.Destroyed}[symbol]
				}
				if other, lit := due[c]; lit && other.Value <= tick+b.Delay {
					return grid.Seen
				}
				due[c] = e.child(c, tick+b.Delay)
				if b.Delay == 0 {
					queue = append(queue, c)
				}
				return grid.Queued
			})
			events = append(events, e)
		}
		if len(burned) > 0 {
			waves = append(waves, clearUp(board, tick, burned, due))
		}
	}
	return waves, events
}

// shoot lets meet judge each cell but a wall that a bomb's rays meet.
func (b Blast) shoot(board []string, e *Event, meet func(grid.Cell, byte) grid.Verdict) {
	power, own := b.Powers[e.Cell]
	if !own {
		power = b.Power
	}
	ended := map[grid.Cell]bool{}
	for distance := 1; distance <= power && len(ended) < 4; distance++ {
		for _, d := range []grid.Cell{down, up, right, left} {
			c := walk(e.Cell, d, distance)
			symbol := at(board, c)
			switch {
			case ended[d] || symbol == outside:
			case symbol == '#':
				e.saw(c, grid.Wall)
			default:
				e.saw(c, meet(c, symbol))
			}
			if symbol == outside || symbol == '#' || symbol == '+' || symbol == '*' && b.BombsStopRays {
				ended[d] = true
			}
		}
	}
}

// clearUp takes the bombs and crates of a tick off the board.
func clearUp(board []string, tick int, burned map[grid.Cell]bool, due map[grid.Cell]Event) Wave {
	wave := Wave{Tick: tick, Burned: slices.SortedFunc(maps.Keys(burned), func(a, b grid.Cell) int {
		return slices.Compare([]int{a.Row, a.Col}, []int{b.Row, b.Col})
	})}
	for _, c := range wave.Burned {
		switch symbol := at(board, c); {
		case symbol == '+':
			wave.Crates = append(wave.Crates, c)
		case symbol == '*' && due[c].Value == tick:
			wave.Bombs = append(wave.Bombs, c)
			delete(due, c)
		default:
			continue
		}
		row := board[c.Row-1]
		board[c.Row-1] = row[:c.Col-1] + "." + row[c.Col:]
	}
	return wave
}
