package generate

// A maze with a rare property is built in three steps. The shortest corridor that
// has the property is dug into solid wall. More legs, joined by resets, are dug at
// its ends. Then random cells are changed, and each change that spoils the property
// is taken back.

import "slices"

// A corridorShape is a kind of maze that is built in this way.
type corridorShape struct {
	length int // in cells, from the start to the exit
	// finish completes a corridor, or reports that this one will not do. It may be nil.
	finish func(r *random, c Case, corridor []int) bool
	holds  func(Case) bool
}

// build makes a maze of up to the judge's size. A larger one has that inside it.
func (shape corridorShape) build(r *random, s Spec) (Case, bool) {
	c := filled(min(s.Height, mazeMaxSide), min(s.Width, mazeMaxSide), wall)
	corridor := shape.dig(r, c)
	if corridor == nil {
		return Case{}, false
	}
	c.cells[corridor[0]], c.cells[corridor[len(corridor)-1]] = start, exit
	keepIfItHolds := func(change func(Case)) {
		changed := c.clone()
		change(changed)
		if !slices.Equal(changed.cells, c.cells) && shape.holds(changed) {
			c = changed
		}
	}
	for range r.below(5) {
		keepIfItHolds(func(c Case) { digLeg(r, c, pick[byte](r, start, exit)) })
	}
	draw := terrain(r)
	for range r.below(2 * len(c.cells)) {
		cell := r.below(len(c.cells))
		if c.cells[cell] != start && c.cells[cell] != exit {
			keepIfItHolds(func(c Case) { c.cells[cell] = draw() })
		}
	}
	return surround(r, c, s), true
}

// dig tries every corridor, in a random order, so it returns nil only if none fits.
func (shape corridorShape) dig(r *random, c Case) []int {
	var extend func(corridor, choices []int) []int
	extend = func(corridor, choices []int) []int {
		if len(corridor) == shape.length {
			if shape.finish != nil && !shape.finish(r, c, corridor) {
				return nil
			}
			return corridor
		}
		shuffle(r, choices)
		for _, cell := range choices {
			c.cells[cell] = floor
			if whole := extend(append(corridor, cell), diggable(c, cell)); whole != nil {
				return whole
			}
			c.cells[cell] = wall
		}
		return nil
	}
	anywhere := make([]int, len(c.cells))
	for i := range anywhere {
		anywhere[i] = i
	}
	return extend(nil, anywhere)
}

// diggable returns the walls beside a cell that touch no other open cell.
func diggable(c Case, from int) []int {
	isOtherOpenCell := func(cell int) bool { return cell != from && c.cells[cell] != wall }
	return slices.DeleteFunc(c.neighbors(from), func(cell int) bool {
		return c.cells[cell] != wall || slices.ContainsFunc(c.neighbors(cell), isOtherOpenCell)
	})
}

// digLeg moves the start or the exit along a new stretch, and leaves a reset in its place.
func digLeg(r *random, c Case, end byte) {
	at := slices.Index(c.cells, end)
	c.cells[at] = reset
	for range pick(r, 1, 2, 3, 4, longestLeg, longestLeg) {
		choices := diggable(c, at)
		if len(choices) == 0 {
			break
		}
		at = pick(r, choices...)
		c.cells[at] = floor
	}
	c.cells[at] = end
}

// surround puts a maze somewhere in random terrain of the spec's size, with a wall around it.
func surround(r *random, inner Case, s Spec) Case {
	if inner.Height == s.Height && inner.Width == s.Width {
		return inner
	}
	c := scatteredTerrain(r, s)
	top, left := r.between(0, c.Height-inner.Height), r.between(0, c.Width-inner.Width)
	for row := max(top-1, 0); row < min(top+inner.Height+1, c.Height); row++ {
		for col := max(left-1, 0); col < min(left+inner.Width+1, c.Width); col++ {
			c.cells[row*c.Width+col] = wall
		}
	}
	for i, row := range inner.rows() {
		copy(c.cells[(top+i)*c.Width+left:], row)
	}
	return c
}
