package maze

// On floor of even cost, most cheapest walks differ only in the order of their
// steps. Jump point search (Harabor and Grastien, 2011) keeps the one that takes
// its diagonals first. Such a walk turns only just past the corner of a wall, so
// A* needs to queue only those cells, the jump points. Scanning for them takes 64
// cells a step on bit rows, and a diagonal scan goes on past what its sides find
// (both from their paper of 2014).

import (
	"container/heap"
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// jumpsPerCheck is how many jump points are expanded between two looks at the context.
const jumpsPerCheck = 1 << 4

// canJump reports whether taking diagonals first and straight lines where there
// is a choice never makes a walk dearer.
func (p *Puzzle) canJump() bool {
	return p.untimed && p.oneExit && len(p.terrain) == 0 && p.diagonals == NoCorners &&
		p.straight <= p.diagonal && p.diagonal <= 2*p.straight
}

// mostJumpPoints keeps the search's memory below that of the engine that it falls back to.
func (p *Puzzle) mostJumpPoints() int { return p.height*p.width/32 + 64 }

// A jumpPoint is one arrival at a cell.
type jumpPoint struct {
	cell   grid.Cell
	by     direction // of the last step, which is straight unless the cell is the exit
	parent int32
	cost   int64
}

type jumpSearch struct {
	*Puzzle
	floor              *bitFloor
	goal               grid.Cell
	straight, diagonal int64

	points []jumpPoint
	best   map[int]arrivals // by position
	open   openList
}

// arrivals are the cheapest at one cell.
type arrivals struct {
	cost int64
	by   uint8 // a bit for each direction
}

// escapeByJumps gives up, undecided, on a floor that is mostly corners.
func (p *Puzzle) escapeByJumps(ctx context.Context) (escape *walk, decided bool, _ error) {
	usual := min(p.mostJumpPoints()/8, 800) // growing to that would take a fifth of the search
	j := jumpSearch{
		Puzzle: p, floor: p.newBitFloor(), goal: p.cell(p.firstExit), straight: int64(p.straight), diagonal: int64(p.diagonal),
		points: make([]jumpPoint, 0, usual), best: make(map[int]arrivals, usual),
	}
	defer j.floor.release()
	// At either end of their range, the costs tie walks that the search must tell
	// apart. These do so by less than a step's cost, however long the walk.
	const scale = 1 << 29
	switch p.diagonal {
	case p.straight:
		j.straight, j.diagonal = scale, scale+1
	case 2 * p.straight:
		j.straight, j.diagonal = scale, 2*scale-1
	}
	j.add(jumpPoint{cell: p.cell(p.start), parent: -1})
	for count := 0; len(j.open) > 0; count++ {
		if count%jumpsPerCheck == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		index := j.open.pop()
		point := j.points[index]
		switch {
		case len(j.points) >= p.mostJumpPoints():
			return nil, false, nil
		case point.cell == j.goal:
			return j.walkTo(index), true, nil
		case point.cost == j.best[j.pos(point.cell.Row, point.cell.Col)].cost:
			j.expand(index)
		}
	}
	return nil, len(j.points) < p.mostJumpPoints(), nil
}

func (j *jumpSearch) add(point jumpPoint) {
	pos := j.pos(point.cell.Row, point.cell.Col)
	best, known := j.best[pos]
	if !known || point.cost < best.cost {
		best = arrivals{cost: point.cost}
	}
	if point.cost > best.cost || best.by&(1<<point.by) != 0 || len(j.points) >= j.mostJumpPoints() {
		return
	}
	best.by |= 1 << point.by
	j.best[pos] = best
	rows, cols := int64(abs(point.cell.Row-j.goal.Row)), int64(abs(point.cell.Col-j.goal.Col))
	rest := j.diagonal*min(rows, cols) + j.straight*(max(rows, cols)-min(rows, cols))
	j.open.push(openPoint{estimate: point.cost + rest, index: int32(len(j.points))})
	j.points = append(j.points, point)
}

func (j *jumpSearch) expand(index int32) {
	from := j.points[index]
	from.parent = index // from here on, it is the pattern for its children
	if index == 0 {
		for d := range upLeft {
			j.scanStraight(from, d)
			j.scanDiagonal(from, upLeft+d)
		}
		return
	}
	j.scanStraight(from, from.by)
	ahead := offsets[from.by]
	for _, side := range []direction{from.by&2 ^ 2, from.by&2 ^ 3} { // the two at right angles
		beside := moved(from.cell, offsets[side], 1)
		if j.floor.isOpen(beside) && !j.floor.isOpen(moved(beside, ahead, -1)) {
			j.scanStraight(from, side)
			j.scanDiagonal(from, directionOf(moved(ahead, offsets[side], 1)))
		}
	}
}

func (j *jumpSearch) scanStraight(from jumpPoint, d direction) {
	step := offsets[d]
	length, isCorner := j.floor.scan(from.cell, d)
	toGoal := (j.goal.Row-from.cell.Row)*step.Row + (j.goal.Col-from.cell.Col)*step.Col
	if 0 < toGoal && toGoal <= length && moved(from.cell, step, toGoal) == j.goal {
		length = toGoal
	} else if !isCorner {
		return
	}
	j.add(jumpPoint{cell: moved(from.cell, step, length), by: d, parent: from.parent, cost: from.cost + j.straight*int64(length)})
}

func (j *jumpSearch) scanDiagonal(at jumpPoint, d direction) {
	upright, sideways := (d-upLeft)/2, left+d%2
	for {
		next := moved(at.cell, offsets[d], 1)
		if !j.floor.isOpen(next) || !j.floor.isOpen(moved(at.cell, offsets[upright], 1)) || !j.floor.isOpen(moved(at.cell, offsets[sideways], 1)) {
			return
		}
		at.cell, at.by, at.cost = next, d, at.cost+j.diagonal
		if next == j.goal {
			j.add(at)
			return
		}
		j.scanStraight(at, upright)
		j.scanStraight(at, sideways)
	}
}

// walkTo fills in the steps between the jump points: diagonals first, then straight ones.
func (j *jumpSearch) walkTo(index int32) *walk {
	w := new(walk)
	for ; index != 0; index = j.points[index].parent {
		to, from := j.points[index], j.points[j.points[index].parent].cell
		rows, cols := to.cell.Row-from.Row, to.cell.Col-from.Col
		diagonals, straights := min(abs(rows), abs(cols)), abs(abs(rows)-abs(cols))
		for range straights {
			w.moves = append(w.moves, to.by)
		}
		for range diagonals {
			w.moves = append(w.moves, directionOf(grid.Cell{Row: rows / abs(rows), Col: cols / abs(cols)}))
		}
		w.cost += int64(diagonals)*int64(j.Puzzle.diagonal) + int64(straights)*int64(j.Puzzle.straight)
	}
	slices.Reverse(w.moves)
	w.steps = len(w.moves)
	return w
}

func moved(c, step grid.Cell, times int) grid.Cell {
	return grid.Cell{Row: c.Row + step.Row*times, Col: c.Col + step.Col*times}
}

func directionOf(step grid.Cell) direction { return direction(slices.Index(offsets[:], step)) }

func abs(n int) int { return max(n, -n) }

type openPoint struct {
	estimate int64 // of the whole walk through it
	index    int32
}

// An openList is a heap. Of equal estimates it prefers the later point, which is
// likely to be nearer the exit.
type openList []openPoint

func (o openList) Len() int      { return len(o) }
func (o openList) Swap(a, b int) { o[a], o[b] = o[b], o[a] }
func (o openList) Less(a, b int) bool {
	return o[a].estimate < o[b].estimate || o[a].estimate == o[b].estimate && o[a].index > o[b].index
}

// Push and Pop leave the values to push and pop, which spares each an allocation.
func (*openList) Push(any) {}
func (o *openList) Pop() any {
	*o = (*o)[:len(*o)-1]
	return nil
}

func (o *openList) push(point openPoint) {
	*o = append(*o, point)
	heap.Push(o, nil)
}

func (o *openList) pop() int32 {
	index := (*o)[0].index
	heap.Pop(o)
	return index
}
