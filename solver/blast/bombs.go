package blast

import (
	"cmp"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

// An ownBomb is a bomb with the power and the fuse that apply to it.
type ownBomb struct {
	pos, power int32
	fuse       int32 // or noFuse
}

const noFuse = 1<<31 - 1

// clip cuts a power down to the longest that makes a difference.
func (p *Puzzle) clip(power int) int { return min(power, max(p.layout.Height, p.layout.Width)) }

// setBombs checks the listed bombs, and keeps their powers and fuses.
func (p *Puzzle) setBombs(bombs []Bomb) error {
	named := p.layout.NewPlane()
	p.own, p.fuses = make([]ownBomb, len(bombs)), make([]ownBomb, 0, len(bombs))
	for i, b := range bombs {
		// Formatting a field's name is slow, so only a bad bomb is checked with one.
		if p.checkBomb("", b, named) != nil {
			return p.checkBomb(check.Item("bombs", i), b, named)
		}
		named.Set(p.layout.Pos(b.Cell))
		p.own[i] = ownBomb{pos: int32(p.layout.Pos(b.Cell)), power: int32(p.clip(cmp.Or(b.Power, p.power))), fuse: noFuse}
		if b.Lit {
			p.own[i].fuse = int32(b.Fuse)
			p.fuses = append(p.fuses, p.own[i])
		}
	}
	slices.SortFunc(p.own, func(a, b ownBomb) int { return cmp.Compare(a.pos, b.pos) })
	slices.SortFunc(p.fuses, func(a, b ownBomb) int { return cmp.Compare(a.fuse, b.fuse) })
	return nil
}

func (p *Puzzle) checkBomb(field string, b Bomb, named bitgrid.Plane) error {
	switch c := b.Cell; {
	case !p.layout.Contains(c):
		return check.Outside(field+".cell", c, p.layout.Height, p.layout.Width)
	case !p.bombs.Has(p.layout.Pos(c)):
		return check.Invalid(field+".cell", "row %d, column %d is not a bomb", c.Row, c.Col)
	case named.Has(p.layout.Pos(c)):
		return check.Invalid(field+".cell", "row %d, column %d is named twice", c.Row, c.Col)
	case b.Power < 0:
		return check.AtLeast(field+".power", b.Power, 1)
	case b.Fuse < 0 || b.Fuse > maxFuse:
		return check.Between(field+".fuse", b.Fuse, 0, maxFuse)
	}
	return nil
}

// bombAt returns the power and the fuse of the bomb at pos.
func (p *Puzzle) bombAt(pos int) ownBomb {
	i, found := slices.BinarySearchFunc(p.own, int32(pos), func(b ownBomb, pos int32) int { return int(b.pos - pos) })
	if found {
		return p.own[i]
	}
	return ownBomb{pos: int32(pos), power: int32(p.power), fuse: noFuse}
}
