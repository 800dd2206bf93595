package chain

// At power 1, the detonations are the connected groups of bombs. A step of
// Levialdi's shrinking ("On shrinking binary picture patterns", 1972) draws every
// group towards its top left corner, and never joins or splits any. A group
// vanishes when it is down to one cell, and is counted then.
//
// A step costs O(cells/64), but a large group lasts for many. So the engine
// shrinks only for as long as that takes away many runs, which is what runs.go
// pays for, and leaves the rest to that.

import (
	"context"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/vector"
)

// stepsPerRound are taken between two counts of the runs.
const stepsPerRound = 4

// worthShrinking returns how many runs cost as much to join as a round does.
func (p *Puzzle) worthShrinking() int {
	if vector.Fast {
		return len(p.bombs) / 3
	}
	return 2 * len(p.bombs)
}

func (p *Puzzle) solveByShrinking(ctx context.Context) (Result, error) {
	runs := vector.CountRuns(p.bombs)
	if runs < p.worthShrinking() {
		return p.solveByRuns(ctx)
	}
	own, other := p.workPlane(), p.workPlane()
	defer func() { planePool.Put(own) }()
	rest, vanished := *p, 0
	for pays := true; pays && runs > 0 && ctx.Err() == nil; {
		steps := stepsPerRound
		if runs < len(p.bombs)/16 { // so few may be gone sooner
			steps /= 2
		}
		for range steps {
			own, other = other, own
			vanished += p.shrink(own, rest.bombs)
			rest.bombs = own
		}
		before := runs
		runs = vector.CountRuns(own)
		// Runs that are dying out this fast will soon be gone, and then nothing is joined.
		pays = before-runs >= p.worthShrinking() || runs < before/4
	}
	planePool.Put(other)
	var res Result
	err := ctx.Err()
	if runs > 0 && err == nil {
		res, err = rest.solveByRuns(ctx)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Detonations: vanished + res.Detonations, Exploded: p.bombs.Count()}, nil
}

// shrink takes one step, and returns the number of groups that have vanished.
func (p *Puzzle) shrink(out, in bitgrid.Plane) int {
	l := p.layout
	return vector.Shrink(out[l.Start(0):l.Start(l.Height)], in[l.Start(-1):], l.Stride)
}

// workPlane returns a plane from the pool whose rows a step will overwrite.
func (p *Puzzle) workPlane() bitgrid.Plane {
	plane := planePool.Get(len(p.bombs))
	p.layout.ClearMargins(plane)
	return plane
}
