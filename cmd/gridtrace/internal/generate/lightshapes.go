package generate

import (
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// sourceCounts draws few enough sources to leave part of the floor dark, since a
// floor that is lit all over hides most faults.
func sourceCounts(r *random, side int) (all, glowstones int) {
	all = r.between(1, min(1+side*side/12, maxSources))
	if side > 1 && all == 1 && r.percent(50) {
		all++
	}
	return all, r.between(0, min(all-1, maxGlowstones))
}

// addSources draws cells until there are n sources. That many cells must be possible.
func addSources(sources []grid.Cell, n int, draw func() grid.Cell) []grid.Cell {
	for len(sources) < n {
		cell := draw()
		if !slices.Contains(sources, cell) {
			sources = append(sources, cell)
		}
	}
	return sources
}

func anyCell(r *random, side int) grid.Cell {
	return grid.Cell{Row: r.between(1, side), Col: r.between(1, side)}
}

func scatteredLight(r *random, side, all, glowstones int) Case {
	return litFloor(side, addSources(nil, all, func() grid.Cell { return anyCell(r, side) }), glowstones)
}

func randomLight(r *random, s Spec) (Case, bool) {
	all, glowstones := sourceCounts(r, s.Height)
	return scatteredLight(r, s.Height, all, glowstones), true
}

func torchesLight(r *random, s Spec) (Case, bool) {
	all, _ := sourceCounts(r, s.Height)
	return scatteredLight(r, s.Height, all, 0), true
}

func crowdedLight(r *random, s Spec) (Case, bool) {
	if s.Height*s.Width < maxSources {
		return Case{}, false
	}
	return scatteredLight(r, s.Height, maxSources, pick(r, 0, maxGlowstones, maxGlowstones)), true
}

// bordersLight has every source on a border, and many in or next to a corner.
func bordersLight(r *random, s Spec) (Case, bool) {
	side := s.Height
	all, glowstones := sourceCounts(r, side)
	sources := addSources(nil, all, func() grid.Cell {
		edge, along := pick(r, 1, side), pick(r, 1, side, min(2, side), max(side-1, 1))
		if r.percent(50) {
			along = r.between(1, side)
		}
		return pick(r, grid.Cell{Row: edge, Col: along}, grid.Cell{Row: along, Col: edge})
	})
	shuffle(r, sources) // or the corners would be taken before the glowstones come
	return litFloor(side, sources, glowstones), true
}

func cornersLight(r *random, s Spec) (Case, bool) {
	side := s.Height
	sources := []grid.Cell{{Row: 1, Col: 1}, {Row: 1, Col: side}, {Row: side, Col: 1}, {Row: side, Col: side}}
	shuffle(r, sources)
	return litFloor(side, sources, r.between(1, 3)), side > 1
}

// litCellsLight has each source but the first on a cell that an earlier one has lit.
func litCellsLight(r *random, s Spec) (Case, bool) {
	side := s.Height
	if side < 3 {
		return Case{}, false
	}
	all, glowstones := sourceCounts(r, side)
	for {
		sources := []grid.Cell{anyCell(r, side)}
		for len(sources) < max(all, 2) {
			sources = addSources(sources, len(sources)+1, func() grid.Cell {
				return pick(r, torchLight(pick(r, sources...), side)...)
			})
		}
		// The second source must light more, or skipping it would do no harm.
		first := torchLight(sources[0], side)
		if slices.ContainsFunc(torchLight(sources[1], side), func(c grid.Cell) bool { return !slices.Contains(first, c) }) {
			return litFloor(side, sources, glowstones), true
		}
	}
}

// torchLight returns the cells that a torch lights. A glowstone lights them too.
func torchLight(torch grid.Cell, side int) []grid.Cell {
	var cells []grid.Cell
	for down := -lightRadius; down <= lightRadius; down++ {
		for right := abs(down) - lightRadius; right <= lightRadius-abs(down); right++ {
			cell := grid.Cell{Row: torch.Row + down, Col: torch.Col + right}
			if onFloor(cell, side) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
