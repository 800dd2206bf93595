package oracle

import (
	"cmp"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// A Light is a grid of . and #, and sources on it.
type Light struct {
	Rows    []string
	Sources []Source
}

// A Source is any light.
type Source struct {
	Cell   grid.Cell
	Square bool
	Radius int
}

// around returns the cells of the grid next to c, as Wall or Queued.
func (l Light) around(c grid.Cell, square bool) []grid.Neighbor {
	steps := []grid.Cell{up, down, left, right}
	if square {
		steps = append(steps, walk(up, left, 1), walk(up, right, 1), walk(down, left, 1), walk(down, right, 1))
	}
	var neighbors []grid.Neighbor
	for _, step := range steps {
		n := grid.Neighbor{Cell: walk(c, step, 1), Verdict: grid.Queued}
		squeezed := at(l.Rows, grid.Cell{Row: c.Row, Col: n.Cell.Col}) == '#' &&
			at(l.Rows, grid.Cell{Row: n.Cell.Row, Col: c.Col}) == '#'
		if at(l.Rows, n.Cell) == '#' || squeezed {
			n.Verdict = grid.Wall
		}
		if at(l.Rows, n.Cell) != outside {
			neighbors = append(neighbors, n)
		}
	}
	return neighbors
}

// Reach floods from one source.
func (l Light) Reach(s Source) []grid.Cell {
	cells, distance := []grid.Cell{s.Cell}, map[grid.Cell]int{s.Cell: 0}
	for i := 0; i < len(cells) && distance[cells[i]] < s.Radius; i++ {
		for _, n := range l.around(cells[i], s.Square) {
			if _, seen := distance[n.Cell]; !seen && n.Verdict != grid.Wall {
				distance[n.Cell], cells = distance[cells[i]]+1, append(cells, n.Cell)
			}
		}
	}
	return cells
}

// Lit returns the rows with + on each lit cell, from one flood a source.
func (l Light) Lit() []string {
	rows := slices.Clone(l.Rows)
	for _, s := range l.Sources {
		for _, c := range l.Reach(s) {
			rows[c.Row-1] = rows[c.Row-1][:c.Col-1] + "+" + rows[c.Row-1][c.Col:]
		}
	}
	return rows
}

// Trace follows the trace order of the rules.
func (l Light) Trace() []Event {
	sources, top := slices.Clone(l.Sources), 0
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Or(a.Cell.Row-b.Cell.Row, a.Cell.Col-b.Cell.Col) })
	for _, s := range sources {
		top = max(top, s.Radius+1)
	}
	var events []Event
	for _, square := range []bool{false, true} {
		var queue []Event
		seen := map[grid.Cell]bool{}
		for level := top; level >= 1; level-- {
			for _, s := range sources {
				if s.Square == square && s.Radius+1 == level && !seen[s.Cell] {
					seen[s.Cell], queue = true, append(queue, root(s.Cell, level))
				}
			}
			for ; len(queue) > 0 && queue[0].Value == level; queue = queue[1:] {
				e := queue[0]
				e.Sequence, e.Square = int64(len(events)+1), square
				if level > 1 {
					e.Neighbors = l.around(e.Cell, square)
				}
				for i, n := range e.Neighbors {
					if n.Verdict == grid.Queued && seen[n.Cell] {
						e.Neighbors[i].Verdict = grid.Seen
					} else if n.Verdict == grid.Queued {
						seen[n.Cell], queue = true, append(queue, e.child(n.Cell, level-1))
					}
				}
				events = append(events, e)
			}
		}
	}
	return events
}

// Fewest tries every subset of the floor, and returns the size of the smallest
// on which sources like kind leave nothing dark.
func (l Light) Fewest(kind Source) int {
	floor := Find(l.Rows, '.')
	set := func(cells []grid.Cell) (s uint) {
		for _, c := range cells {
			s |= 1 << slices.Index(floor, c)
		}
		return s
	}
	sets := make([]uint, len(floor))
	for i, c := range floor {
		kind.Cell = c
		sets[i] = set(l.Reach(kind))
	}
	return smallestCover(sets, set(Find(l.Lit(), '.')))
}

// Greedy returns the size of the plain greedy cover, which keeps adding the
// source like kind that lights the most dark cells.
func (l Light) Greedy(kind Source) int {
	width := len(l.Rows[0])
	index := func(c grid.Cell) int { return (c.Row-1)*width + c.Col - 1 }
	dark, gain, reach := map[int]bool{}, make([]int, len(l.Rows)*width), make([][]int, len(l.Rows)*width)
	for _, kind.Cell = range Find(l.Rows, '.') {
		for _, c := range l.Reach(kind) {
			reach[index(kind.Cell)] = append(reach[index(kind.Cell)], index(c))
		}
	}
	// Reaching is mutual, so a cell's reach is also where it can be lit from.
	credit := func(cell, n int) {
		for _, from := range reach[cell] {
			gain[from] += n
		}
	}
	for _, c := range Find(l.Lit(), '.') {
		dark[index(c)] = true
		credit(index(c), +1)
	}
	count := 0
	for ; len(dark) > 0; count++ {
		for _, cell := range reach[slices.Index(gain, slices.Max(gain))] {
			if dark[cell] {
				delete(dark, cell)
				credit(cell, -1)
			}
		}
	}
	return count
}
