package minecraft

import (
	"bytes"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/google/go-cmp/cmp"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

const torch = "minecraft:torch"

var chestItems = []tags{{"id": "minecraft:apple", "Count": int8(3)}}

func torchesAt(places ...point) (torches []*pb.Torch) {
	for _, p := range places {
		torches = append(torches, &pb.Torch{Position: p.message(), Block: torch})
	}
	return torches
}

func written(t *testing.T, b *Build, torches ...point) []byte {
	t.Helper()
	var out bytes.Buffer
	gridtest.Must(t, b.WriteSchematic(&out, torchesAt(torches...)))
	return out.Bytes()
}

func decoded(t *testing.T, file []byte) (root tags) {
	t.Helper()
	data, err := inflate(compressionGzip, file, testLimits.Bytes)
	gridtest.Must(t, err)
	gridtest.Must(t, nbt.Unmarshal(data, &root))
	return root
}

// furnishedSponge returns one house with all optional tags, as a schematic that starts
// margin before the house. Its biome changes after the house's first column.
func furnishedSponge(version int32, margin, size point) tags {
	root, body, blockTags := spongeTags(version, size, mixed)
	blockTags["BlockEntities"] = []tags{{"Id": "minecraft:chest", "Pos": margin.plus(point{x: 1}).numbers(), "Items": chestItems}}
	body["Entities"] = []tags{{"Id": "minecraft:cat", "Pos": []float64{float64(margin.x) + 0.5, 0, float64(margin.z) + 1.5}}}
	body["Offset"] = point{100, 64, -30}.minus(margin).numbers()
	body["Metadata"] = tags{"Name": "Hütte", "Date": int64(7)}
	body["FromAnotherTool"] = []tags{{"a": float32(1.5), "b": []int64{1}}}
	var biomes []byte
	for p := range boxAt(point{}, size).points() {
		if version == 3 || p.y == 0 {
			biomes = append(biomes, byte(min(max(p.x-margin.x, 0), 1)))
		}
	}
	palette := tags{"minecraft:plains": int32(0), "minecraft:desert": int32(1)}
	if version == 3 {
		body["Biomes"] = tags{"Palette": palette, "Data": biomes}
		return root
	}
	body["BiomePalette"], body["BiomeData"] = palette, biomes
	body["Metadata"] = tags{"Name": "Hütte", "WEOffsetX": int32(-3 - margin.x), "WEOffsetY": int32(0), "WEOffsetZ": int32(2 - margin.z)}
	return root
}

// withoutBlocks removes the tags that a test checks by reading the file again.
func withoutBlocks(root tags) tags {
	blockTags := root
	if body, ok := root["Schematic"].(tags); ok {
		blockTags = body["Blocks"].(tags)
	}
	for _, name := range []string{"Palette", "PaletteMax", "BlockData", "Data"} {
		delete(blockTags, name)
	}
	return root
}

func TestASpongeSchematicKeepsAllElse(t *testing.T) {
	size := point{3, 2, 4}
	tests := []struct {
		name         string
		torch        point
		margin, size point
	}{
		{"inside", point{1, 1, 1}, point{}, size},
		{"on the roof", point{1, 2, 1}, point{}, point{3, 3, 4}},
		{"to the east", point{3, 1, 1}, point{}, point{4, 2, 4}},
		{"to the north-west", point{-1, 0, -1}, point{1, 0, 1}, point{4, 2, 5}},
	}
	for _, version := range []int32{2, 3} {
		for _, tt := range tests {
			t.Run(tt.name, func(t *testing.T) {
				b := mustRead(t, gzipNBT(furnishedSponge(version, point{}, size)))
				file := written(t, b, tt.torch)
				want := decoded(t, gzipNBT(furnishedSponge(version, tt.margin, tt.size)))
				if diff := cmp.Diff(withoutBlocks(want), withoutBlocks(decoded(t, file))); diff != "" {
					t.Errorf("version %d (-want +got):\n%s", version, diff)
				}
				wantBlocks(t, mustRead(t, file), boxAt(point{}, tt.size), func(p point) string {
					if p = p.minus(tt.margin); p != tt.torch {
						return b.at(p)
					}
					return torch
				})
				if !bytes.Equal(file, written(t, b, tt.torch)) {
					t.Error("writing it again gives other bytes")
				}
			})
		}
	}
}

func TestWorldEditsEntitiesStayInTheirWorld(t *testing.T) {
	entities := []tags{{"Id": "minecraft:cat", "Pos": []float64{100.5, 64, -28.5}}}
	root := with(furnishedSponge(2, point{}, point{3, 2, 4}), tags{"Entities": entities})
	got := decoded(t, written(t, mustRead(t, gzipNBT(root)), point{-1, 0, 0}))
	if diff := cmp.Diff(decoded(t, gzipNBT(root))["Entities"], got["Entities"]); diff != "" {
		t.Error(diff)
	}
}

func TestANewStateGetsAnUnusedNumber(t *testing.T) {
	root := with(spongeRoot(2, point{2, 1, 1}, mixed), tags{"Palette": tags{"a": int32(2), "b": int32(5)}, "BlockData": []byte{2, 5}})
	b := mustRead(t, written(t, mustRead(t, gzipNBT(root)), point{2, 0, 0}))
	wantBlocks(t, b, box{point{}, point{x: 2}}, func(p point) string { return []string{"a", "b", torch}[p.x] })
}

func chests(point) string { return "minecraft:chest[facing=east]" }

func furnishedStructure() tags {
	root := structureTags(point{2, 1, 1}, chests)
	root["blocks"].([]tags)[1]["nbt"] = tags{"id": "minecraft:chest", "Items": chestItems}
	root["entities"] = []tags{{"pos": []float64{0.5, 0, 0.5}, "nbt": tags{"id": "minecraft:cat"}}}
	return root
}

// furnishedLitematic has a block entity without an id, as Litematica may write it.
func furnishedLitematic() tags {
	region := litematicRegionTags(point{8, 2, 2}, point{-2, 1, 1}, box{point{}, point{x: 1}}, chests)
	region["TileEntities"] = []tags{with(xyzTags(point{x: 1}), tags{"Items": chestItems})}
	region["Entities"] = []tags{{"id": "minecraft:cat", "Pos": []float64{-0.5, 0, 0.5}}}
	return tags{"MinecraftDataVersion": int32(3700), "Regions": tags{"a": region}}
}

func TestOtherFormatsKeepTheirEntities(t *testing.T) {
	want := decoded(t, gzipNBT(tags{
		"Version": int32(2), "DataVersion": int32(3700), "Width": int16(2), "Height": int16(2), "Length": int16(1),
		"Offset": []int32{0, 0, 0}, "Metadata": tags{"WEOffsetX": int32(0), "WEOffsetY": int32(0), "WEOffsetZ": int32(0)},
		"BlockEntities": []tags{{"Id": "minecraft:chest", "Pos": []int32{1, 0, 0}, "Items": chestItems}},
		"Entities":      []tags{{"Id": "minecraft:cat", "Pos": []float64{0.5, 0, 0.5}}},
	}))
	for name, root := range map[string]tags{"structure": furnishedStructure(), "Litematica": furnishedLitematic()} {
		got := decoded(t, written(t, mustRead(t, gzipNBT(root)), point{y: 1}))
		if diff := cmp.Diff(want, withoutBlocks(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAPartOfAWorldIsWrittenWithItsBlockEntities(t *testing.T) {
	chest := tags{"id": "minecraft:chest", "Items": chestItems}
	chunk := with(chunkOf(column{}, 3700, mixed), tags{
		"block_entities": []tags{with(chest, xyzTags(point{5, 6, 7})), with(chest, xyzTags(point{15, 6, 7}))},
	})
	source, err := Open("", bytes.NewReader(regionOf(chunk)), testLimits)
	gridtest.Must(t, err)
	area := box{point{4, 4, 4}, point{8, 8, 8}}
	b, err := source.Read(area.message())
	gridtest.Must(t, err)
	file := written(t, b)
	wantBlocks(t, mustRead(t, file), boxAt(point{}, area.size()), func(p point) string { return mixed(p.plus(area.min)) })
	want := decoded(t, gzipNBT(tags{
		"Version": int32(2), "DataVersion": int32(3700), "Width": int16(5), "Height": int16(5), "Length": int16(5), "Offset": []int32{4, 4, 4},
		"BlockEntities": []tags{{"Id": "minecraft:chest", "Pos": []int32{1, 2, 3}, "Items": chestItems}},
	}))
	if diff := cmp.Diff(want, withoutBlocks(decoded(t, file))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCommands(t *testing.T) {
	for relative, want := range map[bool]string{
		true:  "setblock ~-1 ~0 ~2 minecraft:torch\n",
		false: "setblock -1 0 2 minecraft:torch\n",
	} {
		var got strings.Builder
		gridtest.Must(t, (&Build{relative: relative}).WriteCommands(&got, torchesAt(point{-1, 0, 2})))
		if got.String() != want {
			t.Errorf("got %q, want %q", got.String(), want)
		}
	}
}
