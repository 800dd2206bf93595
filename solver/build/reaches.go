package build

// Light takes the same ways in both directions, so a breadth-first search around
// each dark spot finds the places from which a torch would light it. There are
// fewer spots than places, which is why it starts from those.

import (
	"context"
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
	"github.com/gridtrace/gridtrace/solver/internal/setcover"
)

// reaches are the dark spots that a torch would light from each place.
type reaches struct {
	*Puzzle
	places  bitgrid.Ranking
	runs    [][]setcover.Run // by the rank of the place
	total   int              // of the runs
	entries int64

	ways  []uint8 // by block: a bit for each side to which light can leave it, and visited
	queue []int32
}

const visited = 1 << blocks.Sides

// listReaches returns the spots that some torch would light as elements, with a set
// for each place that is worth having, and the places' indexes.
func (p *Puzzle) listReaches(ctx context.Context, dark, places bitgrid.Plane) (_ *setcover.Problem, indexes []int32, _ error) {
	r := reaches{Puzzle: p, places: bitgrid.Rank(places, make([]int32, len(places)))}
	problem, admitted := new(setcover.Problem), int64(0)
	admit := func() error {
		const placeBytes, runBytes = 24, 18 // the runs are in lists that grow
		need := int64(p.size) + placeBytes*int64(r.places.Total) + runBytes*int64(r.total) +
			setcover.Bytes(problem.Elements, r.places.Total, r.total, r.entries)
		if need <= admitted {
			return nil
		}
		admitted = need + need/4
		return p.admitPlacing(admitted)
	}
	if err := admit(); err != nil {
		return nil, nil, err
	}
	r.runs = make([][]setcover.Run, r.places.Total+1)
	r.listWays()
	for spot := range dark.All() {
		if r.add(spot, int32(problem.Elements)) {
			problem.Elements++
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if err := admit(); err != nil {
			return nil, nil, err
		}
	}
	for index := range places.All() {
		if runs := r.runs[r.places.Of(index)]; len(runs) > 0 && !r.isDominated(index) {
			problem.Add(runs)
			indexes = append(indexes, int32(index))
		}
	}
	return problem, indexes, nil
}

func (r *reaches) listWays() {
	r.ways = make([]uint8, r.size)
	steps := r.steps()
	for side := range blocks.Sides {
		for index := range r.from[side].All() {
			if neighbor := index + steps[side]; 0 <= neighbor && neighbor < r.size {
				r.ways[neighbor] |= 1 << (side ^ 1)
			}
		}
	}
}

// add gives a spot, as an element, to all places near enough, and reports whether
// there are any.
func (r *reaches) add(spot int, element int32) (reached bool) {
	radius, steps := torchLevel-r.safeLevel, r.steps()
	if radius < 0 {
		return false
	}
	queue, ways := r.queue[:0], r.ways
	queue = append(queue, int32(spot))
	ways[spot] |= visited
	for head := 0; radius > 0; radius-- {
		for end := len(queue); head < end; head++ {
			index := int(queue[head])
			for sides := ways[index] &^ visited; sides != 0; sides &= sides - 1 {
				if next := index + steps[bits.TrailingZeros8(sides)]; ways[next]&visited == 0 {
					ways[next] |= visited
					queue = append(queue, int32(next))
				}
			}
		}
	}
	for _, index := range queue {
		ways[index] &^= visited
		if r.places.Plane.Has(int(index)) {
			runs := &r.runs[r.places.Of(int(index))]
			r.total -= len(*runs)
			*runs, reached = setcover.Append(*runs, element), true
			r.total += len(*runs)
			r.entries++
		}
	}
	r.queue = queue
	return reached
}

// isDominated reports whether a neighboring place lights all that this one does, and
// more or comes earlier. Most places high on a wall are.
func (r *reaches) isDominated(index int) bool {
	own, steps, inside := r.runs[r.places.Of(index)], r.steps(), r.inside(index)
	for side, step := range steps {
		if !inside[side] || !r.places.Plane.Has(index+step) {
			continue
		}
		other := r.runs[r.places.Of(index+step)]
		if setcover.Contains(other, own) && (step < 0 || !setcover.Contains(own, other)) {
			return true
		}
	}
	return false
}
