package minecraft

// A structure (.nbt) is what a structure block saves: a list of blocks, each with its
// place. A place that is not listed is read as air.

import "fmt"

type structure struct {
	DataVersion int32
	Size        []int32        `nbt:"size"`
	Palette     []blockState   `nbt:"palette"`
	Palettes    [][]blockState `nbt:"palettes"` // variants, such as a shipwreck's kinds of wood
	Blocks      []struct {
		Pos   []int32  `nbt:"pos"`
		State int32    `nbt:"state"`
		Tags  compound `nbt:"nbt"`
	} `nbt:"blocks"`
	Entities []struct {
		Pos  []float64 `nbt:"pos"`
		Tags compound  `nbt:"nbt"`
	} `nbt:"entities"`
}

func readStructure(root compound, limits Limits) (*Build, error) {
	var s structure
	if err := root.decode(&s); err != nil {
		return nil, err
	}
	size, err := pointIn("size", s.Size)
	if err != nil {
		return nil, err
	}
	b, err := newSchematicBuild(size, s.DataVersion, limits)
	if err != nil {
		return nil, err
	}
	if len(s.Palettes) > 0 {
		s.Palette = s.Palettes[0]
	}
	indexes := b.indexesOf(s.Palette)
	for _, block := range s.Blocks {
		p, err := pointIn("a block's pos", block.Pos)
		switch {
		case err != nil:
			return nil, err
		case !b.extent.has(p):
			return nil, fmt.Errorf("the block at %v lies outside the size of %v", p, size)
		case block.State < 0 || int(block.State) >= len(indexes):
			return nil, errNotInPalette(p, int(block.State))
		}
		b.set(p, indexes[block.State])
		if len(block.Tags) > 0 {
			b.blockEntities = append(b.blockEntities, blockEntity{p, block.Tags})
		}
	}
	for i, e := range s.Entities {
		if len(e.Pos) != 3 {
			return nil, fmt.Errorf("entity %d has no pos of 3 numbers", i+1)
		}
		b.entities = append(b.entities, entity{[3]float64(e.Pos), e.Tags})
	}
	return b, nil
}
