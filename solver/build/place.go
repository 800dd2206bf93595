package build

import (
	"cmp"
	"context"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
	"github.com/gridtrace/gridtrace/solver/internal/check"
	"github.com/gridtrace/gridtrace/solver/internal/setcover"
)

const torchLevel = 14

var placeEffort = setcover.Effort{Relaxation: 1_500_000_000, Search: 800_000_000, Exact: 300_000_000}

// A Mount says how torches may be fixed.
type Mount int

// The mounts.
const (
	Anywhere Mount = iota
	Floor          // standing on a sturdy top
	Wall           // hanging on a sturdy side
)

// PlaceOptions say where torches may go. A torch always replaces air inside the area.
type PlaceOptions struct {
	Mount     Mount
	Forbidden []Box
}

// A Torch is one to place.
type Torch struct {
	Position Position
	Block    string // "minecraft:torch", or such as "minecraft:wall_torch[facing=east]"
}

// A Placement lights all of the area's dark spots that torches can.
type Placement struct {
	Torches    []Torch // in the order of the blocks; none can be spared
	LowerBound int     // no placement that lights as much has fewer
	DarkSpots  int     // that no torch can reach
}

// Place finds few torches that leave as few spots dark as any could.
//
// That is set cover, so only a placement as small as its LowerBound is proven the
// smallest. Its effort is bounded by counted steps, and within a release the same
// build gives the same torches. Its errors are of type [*grid.InputError] or
// [*grid.LimitError], or those of ctx or the budget.
func (p *Puzzle) Place(ctx context.Context, opts PlaceOptions) (Placement, error) {
	if err := p.checkPlace(opts); err != nil {
		return Placement{}, err
	}
	if err := p.admitPlacing(0); err != nil {
		return Placement{}, err
	}
	dark, err := p.darken(ctx, p.spots(), nil)
	if err != nil {
		return Placement{}, err
	}
	places, err := p.places(ctx, opts)
	if err != nil {
		return Placement{}, err
	}
	problem, indexes, err := p.listReaches(ctx, dark, places)
	if err != nil {
		return Placement{}, err
	}
	sets, bound, err := setcover.Solve(ctx, problem, nil, placeEffort)
	if err != nil {
		return Placement{}, err
	}
	placement := Placement{LowerBound: bound, DarkSpots: dark.Count() - problem.Elements}
	for _, set := range sets {
		index := int(indexes[set])
		placement.Torches = append(placement.Torches, Torch{Position: p.position(index), Block: p.torchAt(index, opts.Mount)})
	}
	return placement, nil
}

func (p *Puzzle) checkPlace(opts PlaceOptions) error {
	if opts.Mount < Anywhere || opts.Mount > Wall {
		return check.Invalid("mount", "unknown value %d", opts.Mount)
	}
	for i, box := range opts.Forbidden {
		if box.check("") != nil { // name the box only if need be
			return box.check(check.Item("forbidden", i))
		}
	}
	var tooLarge error
	if most := p.limits.PlaceCells; p.area.volume() > most {
		tooLarge = &grid.LimitError{Field: "build", Limit: grid.LimitPlaceCells, Max: most}
	}
	return cmp.Or(check.Listed("forbidden", len(opts.Forbidden), p.limits), tooLarge)
}

// admitPlacing asks the budget for the search around each spot, and for bytes more.
func (p *Puzzle) admitPlacing(bytes int64) error {
	const searchBytes = 128 << 10
	need := p.stated
	need.Solve += 4*8*int64(p.words()) + searchBytes + bytes
	return check.Memory(p.budget, need)
}

// places returns the blocks that a torch may replace.
func (p *Puzzle) places(ctx context.Context, opts PlaceOptions) (bitgrid.Plane, error) {
	places, forbidden := p.planeOf(p.area), make(bitgrid.Plane, p.words())
	for _, box := range opts.Forbidden {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.rows(box.clip(p.area), forbidden.SetRange)
	}
	for i := range places {
		places[i] &= p.passable[i] &^ forbidden[i]
	}
	for index := range places.All() {
		if !p.block(index).Is(blocks.Air) || p.torchAt(index, opts.Mount) == "" {
			places.Clear(index)
		}
	}
	return places, nil
}

// torches has the torch that is fixed to the neighbor on each side.
var torches = [...]string{
	blocks.North: "minecraft:wall_torch[facing=south]",
	blocks.South: "minecraft:wall_torch[facing=north]",
	blocks.West:  "minecraft:wall_torch[facing=east]",
	blocks.East:  "minecraft:wall_torch[facing=west]",
	blocks.Below: "minecraft:torch",
}

// torchAt returns the torch that a block's neighbors can bear, or "". It prefers a wall
// to the floor, where a torch is in the way.
func (p *Puzzle) torchAt(index int, mount Mount) string {
	steps, inside := p.steps(), p.inside(index)
	for side := range blocks.Above {
		allowed := mount == Anywhere || (mount == Floor) == (side == blocks.Below)
		if allowed && inside[side] && p.block(index+steps[side]).Bears(side^1) {
			return torches[side]
		}
	}
	return ""
}
