package main

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtrace/gridtrace/solver/internal/blocks"
)

// A state is a block with a value for each of its properties.
type state struct {
	*block
	values map[string]string
	shape  []box // for collisions
}

// is reports whether the block's name matches any of some patterns, apart by spaces.
func (s state) is(patterns string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		matches, _ := path.Match(pattern, s.Name) // the patterns below are valid
		return matches
	})
}

func (s state) has(property string) bool { return s.values[property] == "true" }

func (s state) number(property string) int {
	n, _ := strconv.Atoi(s.values[property])
	return n
}

func (s state) describe() blocks.Block {
	b := blocks.Block{Emission: uint8(s.emission())}
	for side := range blocks.Sides {
		if quarters(s.supportShape(), side) == 0xf {
			b.Sturdy |= 1 << side
		}
		if s.coversFaces() && !s.isOpaque() {
			b.Cover |= quarters(s.outline(), side) << (4 * side)
		}
	}
	for trait, has := range map[blocks.Traits]bool{
		blocks.Opaque:   s.isOpaque(),
		blocks.Ground:   b.Bears(blocks.Above) && b.Emission < 14 && !s.is(noSpawning),
		blocks.Passable: s.isPassable(),
		blocks.Air:      s.is("air cave_air void_air"),
	} {
		if has {
			b.Traits |= trait
		}
	}
	return b
}

// litLevels are those of the blocks that shine when their property lit is true.
// The first pattern that matches counts.
var litLevels = []struct {
	patterns string
	level    int
}{
	{"furnace smoker blast_furnace", 13},
	{"*redstone_ore", 9},
	{"redstone_*torch", 7},
	{"soul_campfire", 10},
	{"*candle_cake", 3},
	{"*exposed_copper_bulb", 12},
	{"*weathered_copper_bulb", 8},
	{"*oxidized_copper_bulb", 4},
	{"*copper_bulb redstone_lamp campfire", 15},
}

// emission adds to the data, which has it only for a block's default state.
func (s state) emission() int {
	when := func(condition bool, level int) int {
		if condition {
			return level
		}
		return 0
	}
	switch {
	case s.is("*candle"):
		return when(s.has("lit"), 3*s.number("candles"))
	case s.is("cave_vines cave_vines_plant"):
		return when(s.has("berries"), 14)
	case s.is("glow_lichen"):
		return when(slices.ContainsFunc([]string{"north", "south", "west", "east", "down", "up"}, s.has), 7)
	case s.is("sea_pickle"):
		return when(s.has("waterlogged"), 3+3*s.number("pickles"))
	case s.is("light"):
		return s.number("level")
	case s.is("respawn_anchor"):
		return 15 * s.number("charges") / 4
	case s.is("vault"):
		return 6 + when(s.values["vault_state"] != "inactive", 6)
	case s.is("trial_spawner"):
		levels := map[string]int{"waiting_for_players": 4, "active": 8, "waiting_for_reward_ejection": 8, "ejecting_reward": 8}
		return levels[s.values["trial_spawner_state"]]
	case s.values["lit"] == "":
		return s.EmitLight
	}
	for _, lit := range litLevels {
		if s.is(lit.patterns) {
			return when(s.has("lit"), lit.level)
		}
	}
	panic(s.Name + " can be lit, but has no level here")
}

func (s state) isOpaque() bool {
	switch {
	case s.is("*_slab"):
		return s.values["type"] == "double"
	case s.is("snow"):
		return s.number("layers") == 8
	case s.is("piston sticky_piston"):
		return !s.has("extended")
	}
	return s.FilterLight == 15
}

// coversFaces reports whether the game lets the block's shape stop light. Doors,
// trapdoors, carpets and most other thin blocks let it through.
func (s state) coversFaces() bool {
	return s.is("*_slab *_stairs *_shelf snow farmland dirt_path grass_path daylight_detector enchanting_table end_portal_frame " +
		"lectern stonecutter piston sticky_piston piston_head *sculk_sensor sculk_shrieker")
}

var fullBlock = []box{{0, 0, 0, 1, 1, 1}}

// outline is the shape that is seen. Feet sink into snow by one layer.
func (s state) outline() []box {
	if s.is("snow") {
		return []box{{0, 0, 0, 1, float64(s.number("layers")) / 8, 1}}
	}
	return s.shape
}

// supportShape is the shape that bears other blocks.
func (s state) supportShape() []box {
	switch {
	case s.is("soul_sand mud"):
		return fullBlock
	case s.is("*_leaves chorus_flower"):
		return nil
	}
	return s.outline()
}

// noSpawning are the blocks with a sturdy top on which no zombie spawns.
const noSpawning = "glass *_glass bedrock barrier ice frosted_ice magma_block *_trapdoor scaffolding *copper_grate"

func (s state) isPassable() bool {
	const (
		fluids   = "water lava bubble_column kelp kelp_plant seagrass tall_seagrass"
		redstone = "*rail *_button *_pressure_plate lever redstone_wire redstone_*torch tripwire_hook"
		harmful  = "fire soul_fire wither_rose sweet_berry_bush powder_snow"
	)
	// A wall with no post and no sides has no shape, but older versions name its
	// sides otherwise, and the game never makes one.
	return len(s.shape) == 0 && !s.has("waterlogged") && !s.is("*_wall "+fluids+" "+redstone+" "+harmful)
}

// quarters returns a bit for each quarter of a face that a shape covers. The two
// sides of an axis number their quarters alike.
func quarters(shape []box, side blocks.Side) (covered uint32) {
	axis := [...]int{2, 0, 1}[side/2]
	u, v := (axis+1)%3, (axis+2)%3
	covered = 0xf
	const pixels = 16
	for i := range pixels * pixels {
		var point [3]float64
		point[axis] = [...]float64{0.001, 0.999}[side%2]
		point[u], point[v] = (float64(i/pixels)+0.5)/pixels, (float64(i%pixels)+0.5)/pixels
		if !slices.ContainsFunc(shape, func(b box) bool { return b.holds(point) }) {
			covered &^= 1 << (2*int(2*point[u]) + int(2*point[v]))
		}
	}
	return covered
}

func (b box) holds(point [3]float64) bool {
	for axis, at := range point {
		if at < b[axis] || at > b[3+axis] {
			return false
		}
	}
	return true
}
