package light

// Without walls a source's light has a known shape, which is drawn row by row.
// That costs O(sources x radius) words, so it suits few sources of small radius.

import (
	"context"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

// lampsPerCheck is how many lamps are drawn between two looks at the context.
const lampsPerCheck = 1 << 12

// stamp takes an open floor, and sources that are all lamps.
func (p *Puzzle) stamp(ctx context.Context, s sources) (bitgrid.Plane, error) {
	lit := p.emptyPlane()
	for lamps := range slices.Chunk(s.lamps, lampsPerCheck) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.stampEach(lit, lamps, s.shape)
	}
	return lit, nil
}

func (p *Puzzle) stampEach(lit bitgrid.Plane, lamps []lamp, shape Shape) {
	layout := p.layout
	for _, l := range lamps {
		pos, radius := int(l.pos), int(l.radius)
		c, first := layout.Cell(pos), pos&63-radius
		// Most lamps are clear of the floor's edges and stay in one column of words.
		if first < 0 || first+2*radius > 63 || c.Row <= radius || c.Row+radius > layout.Height || c.Col+radius > layout.Width {
			p.stampClipped(lit, pos, radius, shape)
		} else {
			stampColumn(lit, pos>>6, layout.Stride, radius, (uint64(2)<<(2*radius&63)-1)<<(first&63), shape)
		}
	}
}

// stampColumn draws span in a word, and the shape's other rows above and below it.
func stampColumn(lit bitgrid.Plane, word, stride, radius int, span uint64, shape Shape) {
	lit[word] |= span
	for up, down := word, word; radius > 0; radius-- {
		if up, down = up-stride, down+stride; shape == Diamond {
			span = span << 1 & (span >> 1)
		}
		lit[up] |= span
		lit[down] |= span
	}
}

func (p *Puzzle) stampClipped(lit bitgrid.Plane, pos, radius int, shape Shape) {
	c := p.layout.Cell(pos)
	for row := max(c.Row-radius, 1); row <= min(c.Row+radius, p.layout.Height); row++ {
		reach := radius
		if shape == Diamond {
			reach -= max(row-c.Row, c.Row-row)
		}
		centre := pos + (row-c.Row)*p.layout.Down()
		lit.SetRange(centre-min(reach, c.Col-1), centre+min(reach, p.layout.Width-c.Col))
	}
}
