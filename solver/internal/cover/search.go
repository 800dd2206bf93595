package cover

// Whenever the room is lit, the search drops the source that is missed least.
// Each step then picks an unlit cell and makes the best move of one source that
// lights it, even if that leaves others unlit. Cells gain weight while they are
// unlit, so a gap that is hard to close pushes its neighbors aside, and wanders
// until it meets light that overlaps.

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

const (
	nearSources = 4  // tried for each gap
	nearPlaces  = 3  // tried for each of those
	sampled     = 32 // in search of the source that is missed least
	restSteps   = 3  // before a source may move again
	maxStarts   = 4  // that share a room's effort
	manySources = 250
)

type search struct {
	state
	step    int
	best    []int   // each source's position when the room was last lit
	changed []int32 // the sources that have moved since
	near    []ranked
	places  []ranked
}

// improve returns the smallest cover that it finds from the starts.
func (s *search) improve(ctx context.Context, r room, starts [][]int, bound int, effort int64) []int {
	best := starts[0]
	if len(best) == bound || ctx.Err() != nil {
		return best
	}
	// A few sources have few arrangements, however large the share of effort.
	steps := 2000 + 200*int64(len(best))*int64(len(best))
	// In a large room one search does not run dry, and gets all the effort.
	n := int64(len(starts))
	if len(best) > manySources {
		n = 1
	}
	for i, start := range starts[:n] {
		if found := s.descend(ctx, r, start, bound, steps/n, effort/n); i == 0 || len(found) < len(best) {
			best = found
		}
		if len(best) == bound {
			break
		}
	}
	return best
}

// descend searches from one start, and returns a cover with nothing to spare.
func (s *search) descend(ctx context.Context, r room, start []int, bound int, steps, effort int64) []int {
	end := s.work + effort
	s.load(r, start)
	s.best, s.changed = append(s.best[:0], start...), s.changed[:0]
	for _, id := range s.active {
		s.noteChange(id)
	}
	s.dropSpares()
	for ; ctx.Err() == nil; steps-- {
		if len(s.gaps) == 0 {
			s.remember()
		}
		if len(s.gaps) == 0 && len(s.active) == bound || steps == 0 || s.work > end {
			break
		}
		if len(s.gaps) == 0 {
			i := s.leastMissed()
			s.noteChange(s.active[i])
			s.drop(i)
		} else {
			s.closeGap(int(s.gaps[s.random.IntN(len(s.gaps))]))
		}
	}
	s.load(r, slices.DeleteFunc(s.best, func(pos int) bool { return pos == dropped }))
	s.dropSpares()
	r.open.removeFrom(s.placed) // or the next room would take them for its own
	return s.positions()
}

func (s *search) noteChange(id int32) {
	if !s.sources[id].changed {
		s.sources[id].changed = true
		s.changed = append(s.changed, id)
	}
}

func (s *search) remember() {
	for _, id := range s.changed {
		s.best[id], s.sources[id].changed = s.sources[id].pos, false
	}
	s.changed = s.changed[:0]
}

// leastMissed returns the index in active of a source with a small loss.
func (s *search) leastMissed() int {
	best, least, n := 0, int64(math.MaxInt64), len(s.active)
	i := s.random.IntN(n)
	for range min(n, sampled) {
		if src := &s.sources[s.active[i]]; src.loss < least && !s.resting(src) {
			best, least = i, src.loss
		}
		if i++; i == n {
			i = 0
		}
	}
	s.work += sampled
	return best
}

// resting reports whether a source has moved too recently to move again.
func (s *search) resting(src *source) bool { return src.movedAt > 0 && s.step-src.movedAt < restSteps }

// closeGap moves one source so that it lights the cell at gap.
func (s *search) closeGap(gap int) {
	s.step++
	places := s.ball(gap)

	// The move to beat brings a source from anywhere.
	far := s.active[s.leastMissed()]
	id, to, best := far, gap, s.weigh(places, s.unlit)-s.sources[far].loss
	for _, near := range s.sourcesNear(gap) {
		from := s.sources[near.item].pos
		lit := s.ball(from)
		for _, place := range s.placesNear(from, places) {
			ball := s.ball(place.item)
			gain := s.weigh(ball, s.unlit)
			if net := gain - s.sources[far].loss; net > best {
				id, to, best = far, place.item, net
			}
			if gain <= best {
				continue
			}
			ball.addTo(s.probe)
			if net := gain - s.weigh(lit, s.once); net > best {
				id, to, best = int32(near.item), place.item, net
			}
			ball.removeFrom(s.probe)
		}
	}
	s.move(id, to)
	s.sources[id].movedAt = s.step
	s.noteChange(id)
	for _, pos := range s.gaps {
		s.cell(int(pos)).weight++
	}
	const gapWork, stepWork = 4, 50 // gaps lie far apart, so each is a cache miss
	s.work += gapWork*int64(len(s.gaps)) + stepWork
}

// sourcesNear returns the sources closest to pos, as the crow flies.
func (s *search) sourcesNear(pos int) []ranked {
	s.near = s.near[:0]
	c, reach := s.Cell(pos), s.Radius+s.Radius/2+2
	left, right := max(c.Col-reach-1, 0)/64, min(c.Col+reach-1, s.Width-1)/64
	for y := max(c.Row-reach-1, 0); y < min(c.Row+reach, s.Height); y++ {
		for i := left; i <= right; i++ {
			for w := s.placed[s.Start(y)+i]; w != 0; w &= w - 1 {
				at := grid.Cell{Row: y + 1, Col: i*64 + bits.TrailingZeros64(w) + 1}
				if d := s.distance(at, c); d <= reach {
					if id := s.cell(s.Pos(at)).source; !s.resting(&s.sources[id]) {
						s.near = s.keepBest(s.near, nearSources, int(id), d)
					}
				}
				s.work += 3
			}
			s.work++
		}
	}
	return s.near
}

// placesNear returns the cells of an area that are closest to pos.
func (s *search) placesNear(pos int, a area) []ranked {
	s.places = s.places[:0]
	c := s.Cell(pos)
	for _, p := range a {
		at := s.Cell(p.Word << 6)
		bit := nearestBit(p.Bits, c.Col-at.Col)
		at.Col += bit
		s.places = s.keepBest(s.places, nearPlaces, p.Word<<6+bit, s.distance(at, c))
	}
	s.work += 4 * int64(len(a))
	return s.places
}

// distance is the number of steps from a to b if there are no walls.
func (s *search) distance(a, b grid.Cell) int {
	dy, dx := max(a.Row-b.Row, b.Row-a.Row), max(a.Col-b.Col, b.Col-a.Col)
	if s.Square {
		return max(dy, dx)
	}
	return dy + dx
}

// nearestBit returns the index of the set bit of w that is closest to i.
func nearestBit(w uint64, i int) int {
	i = min(max(i, 0), 63)
	up, down := bits.TrailingZeros64(w>>i), bits.LeadingZeros64(w<<(63-i))
	if up <= down {
		return i + up
	}
	return i - down
}

type ranked struct {
	item, rank int
}

// keepBest adds an item to a list of the n nearest. Chance blurs the distances
// a little, so that the same gap does not always get the same moves.
func (s *search) keepBest(list []ranked, n, item, distance int) []ranked {
	rank := distance << 8
	if len(list) == n && rank >= list[n-1].rank {
		return list
	}
	rank += int(s.random.Uint64() % (2 << 8))
	at := len(list)
	for at > 0 && rank < list[at-1].rank {
		at--
	}
	list = slices.Insert(list, at, ranked{item: item, rank: rank})
	return list[:min(len(list), n)]
}
