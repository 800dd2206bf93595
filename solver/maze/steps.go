package maze

import (
	"cmp"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// A direction is one of the eight steps, in the order in which a search looks.
type direction uint8

const (
	up direction = iota
	down
	left
	right
	upLeft
	upRight
	downLeft
	downRight
)

var offsets = [...]grid.Cell{
	{Row: -1}, {Row: +1}, {Col: -1}, {Col: +1},
	{Row: -1, Col: -1}, {Row: -1, Col: +1}, {Row: +1, Col: -1}, {Row: +1, Col: +1},
}

var opposites = [...]direction{down, up, right, left, downRight, downLeft, upRight, upLeft}

// spell returns straight moves as letters.
func spell(moves []direction) string {
	letters := make([]byte, len(moves))
	for i, d := range moves {
		letters[i] = "UDLR"[d]
	}
	return string(letters)
}

// allAround returns the positions in all directions from pos.
func (l *layout) allAround(pos int) [8]int {
	row := pos & (bandHeight - 1)
	above, below := pos+l.up[row], pos+l.down[row]
	return [8]int{
		above, below, pos - bandHeight, pos + bandHeight,
		above - bandHeight, above + bandHeight, below - bandHeight, below + bandHeight,
	}
}

// directions returns how many of the directions the maze has.
func (p *Puzzle) directions() direction {
	if p.diagonals == NoDiagonals {
		return 4
	}
	return 8
}

// cornersAllow reports whether the cells beside a diagonal step let it pass.
func (p *Puzzle) cornersAllow(around *[8]int, d direction) bool {
	open := 0
	if p.cells[around[(d-upLeft)/2]] != wall { // up or down
		open++
	}
	if p.cells[around[left+d%2]] != wall {
		open++
	}
	return open >= int(Always-p.diagonals)
}

// stepCosts numbers the different costs that a maze's steps have.
type stepCosts struct {
	costs []int64 // in falling order
	// index is that of a step's cost, by whether it is diagonal and by the kind of
	// cell that it enters.
	index [2][256]uint8
}

func (p *Puzzle) newStepCosts() *stepCosts {
	s := new(stepCosts)
	if !p.hasCosts {
		s.costs = []int64{1}
		return s
	}
	lengths := []int{p.straight, p.diagonal}[:p.directions()/4]
	for _, length := range lengths {
		s.costs = append(s.costs, int64(length))
		for _, t := range p.terrain {
			s.costs = append(s.costs, int64(length*t.Cost))
		}
	}
	falling := func(a, b int64) int { return cmp.Compare(b, a) }
	slices.SortFunc(s.costs, falling)
	s.costs = slices.Compact(s.costs)
	for i, length := range lengths {
		indexOf := func(terrainCost int) uint8 { return uint8(slices.Index(s.costs, int64(length*terrainCost))) }
		for _, kind := range []byte{reset, floor, start, exit} {
			s.index[i][kind] = indexOf(1)
		}
		for j, t := range p.terrain {
			s.index[i][firstTerrain+j] = indexOf(t.Cost)
			s.index[i][firstTerrain+j|exitOnTerrain] = indexOf(t.Cost)
		}
	}
	return s
}

// of returns the index and the cost of a step onto a kind of cell.
func (s *stepCosts) of(d direction, kind byte) (index uint8, cost int64) {
	index = s.index[d/4&1][kind]
	return index, s.costs[index]
}
