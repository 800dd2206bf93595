package cover

import (
	"math/bits"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

// A state is a set of sources in one room, with what each alone keeps lit.
type state struct {
	*floor
	cells   []cell        // in reading order, without the padding of a plane
	first   []int32       // the index in cells at which each word starts
	once    bitgrid.Plane // the dark cells that exactly one source lights
	placed  bitgrid.Plane // the positions of the sources
	probe   bitgrid.Plane // scratch, empty between uses
	gaps    []int32       // the cells of unlit, in any order
	sources []source      // a source keeps its index when it moves or is dropped
	active  []int32       // the sources not dropped
}

type cell struct {
	lights int32 // how many sources light it
	owners int32 // their indexes XORed, which names the source if there is one
	weight int32
	gap    int32 // its index in gaps, while it is unlit
	source int32 // the source that stands on it, if any
}

type source struct {
	pos     int   // or dropped
	loss    int64 // the weight of the cells that only this source lights
	movedAt int   // the step of its last move
	changed bool  // since the room was last lit
}

const dropped = -1

func newState(f *floor) state {
	s := state{
		floor: f, cells: make([]cell, f.Height*f.Width), first: make([]int32, f.Words()),
		once: f.NewPlane(), placed: f.NewPlane(), probe: f.NewPlane(),
	}
	for y := range f.Height {
		for i := range f.Stride {
			s.first[f.Start(y)+i] = int32(y*f.Width + 64*i)
		}
	}
	return s
}

func (s *state) cell(pos int) *cell { return &s.cells[int(s.first[pos>>6])+pos&63] }

// load starts over with the given sources.
func (s *state) load(r room, sources []int) {
	r.needs.removeFrom(s.once)
	r.open.removeFrom(s.placed)
	r.needs.addTo(s.unlit)
	s.gaps, s.sources, s.active = s.gaps[:0], s.sources[:0], s.active[:0]
	for pos := range r.needs.cells() {
		*s.cell(pos) = cell{weight: 1, gap: int32(len(s.gaps))}
		s.gaps = append(s.gaps, int32(pos))
	}
	for _, pos := range sources {
		id := int32(len(s.sources))
		s.sources, s.active = append(s.sources, source{pos: dropped}), append(s.active, id)
		s.move(id, pos)
	}
}

// move puts a source on another cell, or drops it. It touches only the cells
// that gain or lose its light.
func (s *state) move(id int32, to int) {
	var before, after area
	if from := s.sources[id].pos; from != dropped {
		before = s.ball(from)
		s.placed.Clear(from)
	}
	if to != dropped {
		after = s.ball(to)
		s.placed.Set(to)
		s.cell(to).source = id
	}
	s.sources[id].pos = to
	s.change(after, before, id, s.light)
	s.change(before, after, id, s.darken)
}

// change applies a change to the dark cells of a that are not in except.
func (s *state) change(a, except area, id int32, apply func(pos int, id int32)) {
	const cellWork = 5
	except.addTo(s.probe)
	for _, p := range a {
		for w := p.Bits & s.Dark[p.Word] &^ s.probe[p.Word]; w != 0; w &= w - 1 {
			apply(p.Word<<6+bits.TrailingZeros64(w), id)
			s.work += cellWork
		}
	}
	except.removeFrom(s.probe)
}

func (s *state) light(pos int, id int32) {
	c := s.cell(pos)
	switch c.lights {
	case 0:
		last := s.gaps[len(s.gaps)-1]
		s.gaps[c.gap], s.cell(int(last)).gap = last, c.gap
		s.gaps = s.gaps[:len(s.gaps)-1]
		s.unlit.Clear(pos)
		s.once.Set(pos)
		s.sources[id].loss += int64(c.weight)
	case 1:
		s.once.Clear(pos)
		s.sources[c.owners].loss -= int64(c.weight)
	}
	c.lights++
	c.owners ^= id
}

func (s *state) darken(pos int, id int32) {
	c := s.cell(pos)
	c.lights--
	c.owners ^= id
	switch c.lights {
	case 0:
		c.gap, s.gaps = int32(len(s.gaps)), append(s.gaps, int32(pos))
		s.unlit.Set(pos)
		s.once.Clear(pos)
		s.sources[id].loss -= int64(c.weight)
	case 1:
		s.once.Set(pos)
		s.sources[c.owners].loss += int64(c.weight)
	}
}

// drop removes the source at index i of active.
func (s *state) drop(i int) {
	s.move(s.active[i], dropped)
	s.active[i] = s.active[len(s.active)-1]
	s.active = s.active[:len(s.active)-1]
}

// dropSpares removes sources until each is the only light of some cell.
func (s *state) dropSpares() {
	for i := len(s.active) - 1; i >= 0; i-- {
		if s.sources[s.active[i]].loss == 0 {
			s.drop(i)
		}
	}
}

// weigh returns the weight of the cells of a that are in plane and not in probe.
func (s *state) weigh(a area, plane bitgrid.Plane) int64 {
	var weight, cells int64
	for _, p := range a {
		for w := p.Bits & plane[p.Word] &^ s.probe[p.Word]; w != 0; w &= w - 1 {
			weight += int64(s.cells[int(s.first[p.Word])+bits.TrailingZeros64(w)].weight)
			cells++
		}
	}
	s.work += 2*cells + int64(len(a))
	return weight
}

// positions returns where the sources stand.
func (s *state) positions() []int {
	positions := make([]int, len(s.active))
	for i, id := range s.active {
		positions[i] = s.sources[id].pos
	}
	return positions
}
