package light

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

var rulesets = [...]struct{ torch, glowstone Lamp }{
	Classic:      {Lamp{Shape: Diamond, Radius: 2}, Lamp{Shape: Square, Radius: 2}},
	Minecraft117: {Lamp{Shape: Diamond, Radius: 6}, Lamp{Shape: Diamond, Radius: 7}},
	Minecraft118: {Lamp{Shape: Diamond, Radius: 13}, Lamp{Shape: Diamond, Radius: 14}},
}

// sources are those of one shape, in falling order of radius. Every engine takes
// them in that order: a source joins the light of the stronger ones when that
// has as many steps left as its own radius.
type sources struct {
	shape  Shape
	engine engine
	swept  bool    // whether the engine is the sweep
	layers []layer // no two have the same radius
	lamps  []lamp  // in reading order within a radius
}

// A layer is all torches or all glowstones, if there are too many to list.
type layer struct {
	cells  bitgrid.Plane
	count  int
	radius int
}

type lamp struct {
	pos, radius int32
}

func (s *sources) empty() bool { return len(s.layers) == 0 && len(s.lamps) == 0 }

// strongest returns the largest radius, or -1 if there is no source.
func (s *sources) strongest() int {
	radius := -1
	if len(s.layers) > 0 {
		radius = s.layers[0].radius
	}
	if len(s.lamps) > 0 {
		radius = max(radius, int(s.lamps[0].radius))
	}
	return radius
}

// take removes and returns the sources of a radius, which no other may exceed.
func (s *sources) take(radius int) (cells bitgrid.Plane, lamps []lamp) {
	if len(s.layers) > 0 && s.layers[0].radius == radius {
		cells, s.layers = s.layers[0].cells, s.layers[1:]
	}
	n := sort.Search(len(s.lamps), func(i int) bool { return int(s.lamps[i].radius) < radius })
	lamps, s.lamps = s.lamps[:n], s.lamps[n:]
	return cells, lamps
}

func (p *Puzzle) addSources(opts Options) error {
	p.sources[Square].shape = Square
	if err := cmp.Or(
		p.addCells(&p.torches, "torches", opts.Torches),
		p.addCells(&p.glowstones, "glowstones", opts.Glowstones),
		p.addLamps(opts.Lamps),
	); err != nil {
		return err
	}
	p.addLayer(p.glowstones, rulesets[p.ruleset].glowstone) // never the weaker
	p.addLayer(p.torches, rulesets[p.ruleset].torch)
	for shape, s := range p.sources {
		slices.SortFunc(s.lamps, func(a, b lamp) int { return int(cmp.Or(b.radius-a.radius, a.pos-b.pos)) })
		p.sources[shape].engine, p.sources[shape].swept = p.cheapestEngine(s)
	}
	return nil
}

func (p *Puzzle) addCells(plane *bitgrid.Plane, field string, cells []grid.Cell) error {
	if *plane == nil && len(cells) > 0 {
		*plane = p.layout.NewPlane()
	}
	for i, c := range cells {
		if !p.isFloor(c) {
			return p.notFloor(check.Item(field, i), c)
		}
		plane.Set(p.layout.Pos(c))
	}
	return nil
}

func (p *Puzzle) addLayer(cells bitgrid.Plane, kind Lamp) {
	s, count := &p.sources[kind.Shape], cells.Count()
	if count > len(cells)/4 {
		s.layers = append(s.layers, layer{cells: cells, count: count, radius: kind.Radius})
		return
	}
	s.lamps = slices.Grow(s.lamps, count)
	for pos := range cells.All() {
		s.lamps = append(s.lamps, lamp{pos: int32(pos), radius: int32(kind.Radius)})
	}
}

func (p *Puzzle) addLamps(lamps []Lamp) error {
	for i, l := range lamps {
		if !p.isFloor(l.Cell) {
			return p.notFloor(check.Item("lamps", i)+".cell", l.Cell)
		}
		if p.checkLamp("", l.Shape, l.Radius) != nil { // name the lamp only if need be
			return p.checkLamp(check.Item("lamps", i)+".", l.Shape, l.Radius)
		}
		s := &p.sources[l.Shape]
		s.lamps = append(s.lamps, lamp{pos: int32(p.layout.Pos(l.Cell)), radius: int32(l.Radius)})
	}
	return nil
}

// checkLamp validates a shape and a radius, whose field names start with prefix.
func (p *Puzzle) checkLamp(prefix string, shape Shape, radius int) error {
	if shape != Diamond && shape != Square {
		return check.Invalid(prefix+"shape", "unknown value %d", shape)
	}
	if radius > p.limits.Radius {
		return &grid.LimitError{Field: prefix + "radius", Limit: grid.LimitRadius, Max: p.limits.Radius}
	}
	return check.AtLeast(prefix+"radius", radius, 0)
}

func (p *Puzzle) isFloor(c grid.Cell) bool {
	return p.layout.Contains(c) && p.open.Has(p.layout.Pos(c))
}

func (p *Puzzle) notFloor(field string, c grid.Cell) error {
	if !p.layout.Contains(c) {
		return check.Outside(field, c, p.layout.Height, p.layout.Width)
	}
	return check.Invalid(field, "row %d, column %d is a wall", c.Row, c.Col)
}
