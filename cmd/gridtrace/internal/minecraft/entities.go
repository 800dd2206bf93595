package minecraft

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
)

// A blockEntity is what a block holds beyond its state, such as a chest's items.
type blockEntity struct {
	at   point
	tags compound
}

// blockEntitiesOf reads those that have their place in the tags x, y and z, counted
// from origin.
func blockEntitiesOf(list []compound, origin point) ([]blockEntity, error) {
	entities := make([]blockEntity, len(list))
	for i, tags := range list {
		var x, y, z int32
		if err := cmp.Or(tags.get("x", &x), tags.get("y", &y), tags.get("z", &z)); err != nil {
			return nil, fmt.Errorf("block entity %d: %w", i+1, err)
		}
		entities[i] = blockEntity{origin.plus(point{int(x), int(y), int(z)}), tags}
	}
	return entities, nil
}

// An entity is a thing that is no block, such as a painting or an armor stand.
type entity struct {
	at   [3]float64
	tags compound
}

// entitiesOf reads those that have their place in the tag Pos, counted from origin.
func entitiesOf(list []compound, origin point) ([]entity, error) {
	entities := make([]entity, len(list))
	for i, tags := range list {
		var at []float64
		if err := tags.get("Pos", &at); err != nil || len(at) != 3 {
			return nil, fmt.Errorf("entity %d has no Pos of 3 numbers", i+1)
		}
		entities[i] = entity{[3]float64(at), tags}.moved(origin)
	}
	return entities, nil
}

func (e entity) moved(by point) entity {
	for axis, distance := range by.numbers() {
		e.at[axis] += float64(distance)
	}
	return e
}

func (b *Build) spongeBlockEntities() compoundList {
	var list compoundList
	for _, e := range b.blockEntities {
		if !b.extent.has(e.at) {
			continue
		}
		tags := withSpongeID(e.tags)
		if !tags.has("Id") {
			tags.set("Id", blockEntityID(b.at(e.at)))
		}
		for _, name := range []string{"x", "y", "z"} {
			delete(tags, name)
		}
		tags.set("Pos", e.at.minus(b.extent.min).numbers())
		list = append(list, tags)
	}
	return list
}

func (b *Build) spongeEntities() compoundList {
	var list compoundList
	for _, e := range b.entities {
		tags := withSpongeID(e.tags)
		tags.set("Pos", e.at[:])
		// A painting or an item frame also names the block that it hangs in, with the
		// coordinates of the world that it was saved from.
		block := []int32{int32(e.at[0]), int32(e.at[1]), int32(e.at[2])}
		for axis, name := range []string{"TileX", "TileY", "TileZ"} {
			if tags.has(name) {
				tags.set(name, block[axis])
			}
		}
		if tags.has("block_pos") {
			tags.set("block_pos", block)
		}
		list = append(list, tags)
	}
	return list
}

// withSpongeID returns a copy of the tags with the game's id under Sponge's name for it.
func withSpongeID(tags compound) compound {
	renamed := compound{}
	maps.Copy(renamed, tags)
	if tags.has("id") {
		renamed["Id"] = tags["id"]
		delete(renamed, "id")
	}
	return renamed
}

// blockEntityIDs has the block entities that are not named like their block, by how
// the block's name ends. The first match counts.
var blockEntityIDs = []struct{ ending, id string }{
	{"_hanging_sign", "hanging_sign"}, {"_sign", "sign"}, {"_bed", "bed"}, {"_banner", "banner"},
	{"_shulker_box", "shulker_box"}, {"_skull", "skull"}, {"_head", "skull"}, {"_campfire", "campfire"},
	{"_command_block", "command_block"}, {":spawner", "mob_spawner"}, {":bee_nest", "beehive"},
	{":moving_piston", "piston"}, {":suspicious_sand", "brushable_block"}, {":suspicious_gravel", "brushable_block"},
}

// blockEntityID returns the id that Sponge requires and some versions of Litematica
// leave out.
func blockEntityID(state string) string {
	name, _, _ := strings.Cut(state, "[")
	for _, known := range blockEntityIDs {
		if strings.HasSuffix(name, known.ending) {
			return "minecraft:" + known.id
		}
	}
	return name
}
