package minecraft

// A whole world is too large for one request, so it is cut into square tiles of its
// full height. Each is read with the blocks around it that can light it, and so gets
// the answer that it would have as part of the whole.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// tileChunks is a tile's side. With its margin and a world's usual height, such a tile
// has 9 million blocks, which is within a server's default limit.
const tileChunks = 8

// EachTile visits builds whose areas together hold every spot of the finished chunks,
// each once. After each tile it tells progress how many are done, and of how many.
func (w *World) EachTile(visit func(*Build) error, progress func(done, total int)) error {
	corners, err := w.tileCorners()
	if err != nil {
		return err
	}
	visited := false
	for i, corner := range corners {
		err := w.visitTile(corner, tileChunks, func(b *Build) error {
			visited = true
			return visit(b)
		})
		if err != nil {
			return err
		}
		progress(i+1, len(corners))
	}
	if !visited {
		return errNoChunks
	}
	return nil
}

// tileCorners returns the first chunk of each tile that has any.
func (w *World) tileCorners() ([]column, error) {
	byRow := func(a, b column) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) }
	corners := map[column]bool{}
	for _, at := range slices.SortedFunc(maps.Keys(w.regions), byRow) {
		r, err := w.regions[at].open()
		if err != nil {
			return nil, fmt.Errorf("r.%d.%d.mca: %w", at.x, at.z, err)
		}
		r.close()
		for slot, entry := range r.header {
			if chunk := at.chunk(slot); entry != 0 {
				corners[column{chunk.x &^ (tileChunks - 1), chunk.z &^ (tileChunks - 1)}] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(corners), byRow), nil
}

// visitTile visits a tile of side x side chunks, in quarters if it has too many blocks.
func (w *World) visitTile(corner column, side int, visit func(*Build) error) error {
	b, finished, err := w.readTile(corner, side)
	if _, tooLarge := errors.AsType[*grid.LimitError](err); tooLarge && side > 1 {
		half := side / 2
		for _, step := range []column{{0, 0}, {half, 0}, {0, half}, {half, half}} {
			if err := w.visitTile(column{corner.x + step.x, corner.z + step.z}, half, visit); err != nil {
				return err
			}
		}
		return nil
	}
	if err != nil || !finished {
		return err
	}
	return visit(b)
}

// readTile also reports whether the tile has a finished chunk. Only then is there a build.
func (w *World) readTile(corner column, side int) (_ *Build, finished bool, _ error) {
	area := corner.blocks(math.MinInt32, math.MaxInt32)
	area = area.join(column{corner.x + side - 1, corner.z + side - 1}.blocks(0, 0))
	around := area.grow(point{x: lightReach, z: lightReach})
	b := &Build{volume: newVolume()}
	var sections []section
	err := w.eachChunk(around, func(at column, chunk *chunkTags) error {
		finished = finished || area.has(at.blocks(0, 0).min)
		b.version = max(b.version, chunk.DataVersion)
		more, err := chunk.sectionsIn(around, b.volume)
		sections = append(sections, more...)
		return cmp.Or(err, w.checkKept(b))
	})
	if err != nil || !finished {
		return nil, false, err
	}
	// One layer of air above and below the blocks is all that light needs to get around them.
	var filled box
	for i, s := range sections {
		if i == 0 {
			filled = s.box
		}
		filled = filled.join(s.box)
	}
	around.min.y, around.max.y = filled.min.y-1, filled.max.y+1
	if err := w.limits.checkSize("a chunk with the 14 blocks around it", around); err != nil {
		return nil, false, err
	}
	b.extent = area.clip(around)
	b.area = b.extent.message()
	b.allocate(around)
	return b, true, b.copySections(sections)
}
