package maze

// Without a timer each cell is entered once, and Dijkstra's algorithm needs no
// distances to compare. A step's cost depends only on the cell that it enters and
// on whether it is diagonal, so the first straight step that is offered to a cell
// is the best straight one, and likewise for diagonals. A byte a cell notes those
// two offers and the step that won: O(cells).

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/fifo"
)

// What a cell's byte holds beside the direction by which it was entered.
const (
	directionBits   = 7
	offeredStraight = 1 << 3
	offeredDiagonal = 1 << 4
	entered         = 1 << 5
)

type arrival struct {
	pos int32
	by  direction
}

type dijkstra struct {
	*Puzzle
	steps *stepCosts
	queue queue[arrival]
	marks []byte
	// offer holds what a straight and a diagonal offer mark. The cheaper kind of
	// step also marks the other, which could only come later and cost no less.
	offer   [2]byte
	touched fifo.Queue[int32] // the cells of one leg's search
}

func (p *Puzzle) newDijkstra() *dijkstra {
	d := &dijkstra{Puzzle: p, steps: p.newStepCosts(), marks: make([]byte, len(p.cells)), offer: [2]byte{offeredStraight, offeredDiagonal}}
	d.queue = newQueue[arrival](p, d.steps)
	if p.straight <= p.diagonal {
		d.offer[0] |= offeredDiagonal
	}
	if p.diagonal <= p.straight {
		d.offer[1] |= offeredStraight
	}
	return d
}

func (d *dijkstra) explore(ctx context.Context, enter func(pos int, cost int64) bool) error {
	return d.exploreFrom(ctx, d.start, enter)
}

func (d *dijkstra) exploreFrom(ctx context.Context, root int, enter func(pos int, cost int64) bool) error {
	d.queue.push(0, 0, arrival{pos: int32(root)})
	for count := 0; ; count++ {
		if count%statesPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		at, ok := d.queue.pop()
		if !ok {
			return nil
		}
		pos := int(at.item.pos)
		if d.marks[pos]&entered != 0 {
			continue
		}
		d.marks[pos] = entered | offeredStraight | offeredDiagonal | byte(at.item.by)
		if !enter(pos, at.cost) {
			return nil
		}
		if err := d.queue.makeRoom(d.Puzzle); err != nil {
			return err
		}
		if !isExit(d.cells[pos]) {
			d.expand(pos, at.cost)
		}
	}
}

func (d *dijkstra) expand(from int, cost int64) {
	// Which neighbors have had an offer is too random to branch on, so they are
	// gathered as bits first.
	around, marks := d.allAround(from), d.marks
	offered := uint(marks[around[up]]&offeredStraight|marks[around[down]]&offeredStraight<<1|
		marks[around[left]]&offeredStraight<<2|marks[around[right]]&offeredStraight<<3) / offeredStraight
	fresh := offered ^ 0x0f
	if d.diagonals != NoDiagonals {
		offered = uint(marks[around[upLeft]]&offeredDiagonal | marks[around[upRight]]&offeredDiagonal<<1 |
			marks[around[downLeft]]&offeredDiagonal<<2 | marks[around[downRight]]&offeredDiagonal<<3)
		fresh |= offered ^ 0xf0
	}
	for ; fresh != 0; fresh &= fresh - 1 {
		by := direction(bits.TrailingZeros(fresh) & directionBits)
		pos := around[by]
		kind := d.cells[pos]
		if kind == wall || by >= upLeft && !d.cornersAllow(&around, by) {
			continue
		}
		marks[pos] |= d.offer[by/4]
		index, step := d.steps.of(by, kind)
		d.queue.push(index, cost+step, arrival{pos: int32(pos), by: by})
	}
}

func (d *dijkstra) movesTo(_ context.Context, pos int) ([]direction, error) {
	moves := d.appendBackward(nil, d.start, pos)
	slices.Reverse(moves)
	return moves, nil
}

// appendBackward appends the moves from root to pos, the last one first.
func (d *dijkstra) appendBackward(moves []direction, root, pos int) []direction {
	for pos != root {
		by := direction(d.marks[pos] & directionBits)
		moves = append(moves, by)
		pos = d.allAround(pos)[opposites[by]]
	}
	return moves
}

// appendLeg appends a cheapest walk between two cells, the last move first. It
// clears only what it has marked, so that many short legs stay cheap.
func (d *dijkstra) appendLeg(ctx context.Context, moves []direction, from, to int) ([]direction, error) {
	err := d.exploreFrom(ctx, from, func(pos int, _ int64) bool {
		d.touched.Push(int32(pos))
		return pos != to
	})
	if err != nil {
		return nil, err
	}
	moves = d.appendBackward(moves, from, to)
	for d.touched.Len() > 0 {
		d.marks[d.touched.Pop()] = 0
	}
	for at, ok := d.queue.pop(); ok; at, ok = d.queue.pop() {
		d.marks[at.item.pos] = 0
	}
	return moves, nil
}
