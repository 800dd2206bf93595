// Package build finds where zombies can spawn in a Minecraft build at night, and
// where the fewest torches go so that none can.
//
// It follows block light as Java Edition has it from 1.14 on. Light falls by 1 a
// step along the three axes, never enters an opaque block, and does not cross a face
// that two blocks cover completely between them. Sky light is ignored.
//
// A spot is a place where a zombie could spawn in the dark: above a block with a
// full, sturdy top that allows it, with room for the zombie. Slimes, phantoms,
// spawners and the Nether follow other rules.
package build

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/blocks"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

const (
	maxLevel = 15
	// maxDark keeps the details under 4 MiB on the wire.
	maxDark = 200_000
)

// Blocks are the contents of a box.
type Blocks struct {
	Box Box
	// Palette has block states as the game writes them, such as
	// "minecraft:oak_slab[type=top]". The prefix may be left out, and a missing
	// property has its default. An unknown block counts as stone.
	Palette []string
	// Indexes has one into the palette for each block: x runs fastest, then z, then y.
	// The puzzle keeps this slice, which must not change afterwards.
	Indexes []uint32
}

// Options give the rules and say what to report.
type Options struct {
	Area      *Box // the part of the box to report on; nil means all of it
	SafeLevel int  // the least light at which nothing spawns: 1 from version 1.18 on, 8 before; 0 means 1
	Details   bool // fill Result.Dark
	Levels    bool // fill Result.Levels
	Neighbors bool // fill Event.Neighbors

	Limits grid.Limits // blocks count as cells
	Budget grid.Budget // is asked for the puzzle's memory; may be nil

	// NeighborsAfter leaves the neighbors out of the events up to this sequence,
	// which spares their cost when a trace is resumed.
	NeighborsAfter int64
}

// A Result is the answer to a puzzle, for its area.
type Result struct {
	Spots, DarkSpots int
	Dark             []Position // in the order of the blocks; only the first 200,000
	Levels           []byte     // the light in each block, in that order
}

// A Puzzle is a valid build. It is immutable and safe for concurrent use.
type Puzzle struct {
	layout
	palette []blocks.Block
	indexes []uint32
	unknown []string
	planes

	area      Box
	safeLevel int

	details, levels bool
	neighbors       bool
	neighborsAfter  int64
	limits          grid.Limits
	budget          grid.Budget
	stated          grid.Memory // what New has asked the budget for
}

// New reads a box of blocks. Its errors are of type [*grid.InputError] or
// [*grid.LimitError], or those of the budget.
func New(b Blocks, opts Options) (*Puzzle, error) {
	p := &Puzzle{
		indexes: b.Indexes, area: *cmp.Or(opts.Area, &b.Box), safeLevel: cmp.Or(opts.SafeLevel, 1),
		details: opts.Details, levels: opts.Levels, neighbors: opts.Neighbors, neighborsAfter: opts.NeighborsAfter,
		limits: opts.Limits.Effective(), budget: opts.Budget,
	}
	if err := cmp.Or(b.Box.check("box"), p.area.check("area")); err != nil {
		return nil, err
	}
	if err := cmp.Or(
		b.Box.checkSize(p.limits),
		check.Between("safe_level", p.safeLevel, 1, maxLevel),
		check.Listed("palette", len(b.Palette), p.limits),
	); err != nil {
		return nil, err
	}
	p.layout = newLayout(b.Box)
	switch {
	case p.area.clip(b.Box) != p.area:
		return nil, check.Invalid("area", "is not inside the box")
	case len(b.Indexes) != p.size:
		return nil, check.Invalid("blocks", "has %d entries, but the box holds %d blocks", len(b.Indexes), p.size)
	}
	p.stated = p.memory(len(b.Palette))
	if err := check.Memory(p.budget, p.stated); err != nil {
		return nil, err
	}
	if err := p.readPalette(b.Palette); err != nil {
		return nil, err
	}
	if err := p.readBlocks(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Puzzle) readPalette(states []string) error {
	p.palette = make([]blocks.Block, len(states))
	for i, state := range states {
		block, unknown, err := blocks.Parse(state)
		if err != nil {
			return check.Invalid(check.Item("palette", i), "%v", err)
		}
		if unknown != "" {
			p.unknown = append(p.unknown, unknown)
		}
		p.palette[i] = block
	}
	slices.Sort(p.unknown)
	p.unknown = slices.Compact(p.unknown)
	return nil
}

func (p *Puzzle) block(index int) blocks.Block { return p.palette[p.indexes[index]] }

// Size returns the number of rows, in all layers together, and their length.
func (p *Puzzle) Size() (height, width int) { return p.size / p.width, p.width }

// UnknownBlocks returns the sorted names in the palette that counted as stone.
func (p *Puzzle) UnknownBlocks() []string { return slices.Clone(p.unknown) }

// Solve answers the puzzle in O(blocks) time, whatever the number of sources. It
// fails only when ctx ends.
func (p *Puzzle) Solve(ctx context.Context) (Result, error) {
	var res Result
	var levels *levelPlanes
	if p.levels {
		levels = newLevelPlanes(p.words())
	}
	spots := p.spots()
	res.Spots = spots.Count()
	dark, err := p.darken(ctx, spots, levels)
	if err != nil {
		return Result{}, err
	}
	res.DarkSpots = dark.Count()
	if p.details {
		res.Dark = p.positions(dark, min(res.DarkSpots, maxDark))
	}
	if p.levels {
		end := 0
		res.Levels = levels.bytes()
		p.rows(p.area, func(first, last int) { end += copy(res.Levels[end:], res.Levels[first:last+1]) })
		res.Levels = res.Levels[:end]
	}
	return res, nil
}

// positions returns the first n blocks of a plane.
func (p *Puzzle) positions(plane bitgrid.Plane, n int) []Position {
	list := make([]Position, 0, n)
	for index := range plane.All() {
		if len(list) == n {
			break
		}
		list = append(list, p.position(index))
	}
	return list
}
