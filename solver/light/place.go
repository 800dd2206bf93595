package light

import (
	"cmp"
	"context"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/cover"
)

// PlaceOptions say what to place. The zero value means torches of the floor's
// ruleset.
type PlaceOptions struct {
	Shape  Shape
	Radius int // of lamps to place instead; 0 means torches
}

// A Placement lights all that was dark.
type Placement struct {
	Cells      []grid.Cell // in reading order; none can be spared
	LowerBound int         // no placement has fewer cells
}

// Place finds few floor cells on which more sources leave nothing dark.
//
// That is set cover, so the search is a heuristic: only a placement as small as
// its LowerBound is proven the smallest. Its effort is bounded by counted steps,
// and within a release the same floor gives the same cells. Its errors are of
// type [*grid.InputError] or [*grid.LimitError], or those of ctx or the budget.
func (p *Puzzle) Place(ctx context.Context, opts PlaceOptions) (Placement, error) {
	if opts.Radius == 0 {
		if opts.Shape != Diamond {
			return Placement{}, check.Invalid("radius", "is needed beside a shape")
		}
		opts.Radius = rulesets[p.ruleset].torch.Radius
	} else if err := cmp.Or(check.AtLeast("radius", opts.Radius, 1), p.checkLamp("", opts.Shape, opts.Radius)); err != nil {
		return Placement{}, err
	}
	if p.layout.Height*p.layout.Width > p.limits.PlaceCells {
		return Placement{}, &grid.LimitError{Field: "floor", Limit: grid.LimitPlaceCells, Max: p.limits.PlaceCells}
	}
	problem := cover.Problem{Layout: p.layout, Open: p.open, Square: opts.Shape == Square, Radius: opts.Radius}
	need := p.stated
	need.Solve += problem.Bytes()
	if err := check.Memory(p.budget, need); err != nil {
		return Placement{}, err
	}
	dark, err := p.shine(ctx)
	if err != nil {
		return Placement{}, err
	}
	defer planePool.Put(dark)
	for i, open := range p.open {
		dark[i] = open &^ dark[i]
	}
	problem.Dark = dark
	placed, bound, err := cover.Solve(ctx, problem)
	if err != nil {
		return Placement{}, err
	}
	return Placement{Cells: p.layout.Cells(placed), LowerBound: bound}, nil
}
