package cover

import "context"

// lowerBound returns a number of sources that r cannot be lit with fewer of.
func (f *floor) lowerBound(ctx context.Context, r room) int {
	byArea := (int64(r.dark)-1)/f.fullBall() + 1

	// No source lights two cells that are more than two radii apart.
	apart := 0
	r.needs.addTo(f.unlit)
	for pos := range f.stillUnlit(ctx, r) {
		f.within(pos, 2*f.Radius).removeFrom(f.unlit)
		apart++
	}
	return max(int(byArea), apart)
}

// fullBall returns the number of cells that a source lights in the open.
func (f *floor) fullBall() int64 {
	r := int64(f.Radius)
	if f.Square {
		return (2*r + 1) * (2*r + 1)
	}
	return 2*r*(r+1) + 1
}
