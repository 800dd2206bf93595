package minecraft

// These helpers write each format from its description, and share no code with the readers.

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/pierrec/lz4/v4"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

type tags = map[string]any

var testLimits = Limits{Blocks: 1 << 24, Bytes: 1 << 22}

func plainNBT(root tags) []byte {
	data, err := nbt.Marshal(root)
	if err != nil {
		panic(err)
	}
	return data
}

func pack(compression byte, data []byte) []byte {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case compressionGzip:
		w = gzip.NewWriter(&packed)
	case compressionZlib:
		w = zlib.NewWriter(&packed)
	case compressionLZ4:
		return packLZ4(data)
	default:
		return data
	}
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// packLZ4 stores the first half, and compresses the second.
func packLZ4(data []byte) (out []byte) {
	add := func(method byte, block []byte, plain int) {
		out = append(append(out, "LZ4Block"...), method)
		for _, n := range []int{len(block), plain, 0} {
			out = binary.LittleEndian.AppendUint32(out, uint32(n))
		}
		out = append(out, block...)
	}
	first, second := data[:len(data)/2], data[len(data)/2:]
	block := make([]byte, lz4.CompressBlockBound(len(second)))
	n, _ := lz4.CompressBlock(second, block, nil)
	add(0x16, first, len(first))
	add(0x26, block[:n], len(second))
	add(0x16, nil, 0)
	return out
}

func gzipNBT(root tags) []byte { return pack(compressionGzip, plainNBT(root)) }

// A pattern gives the state of any block.
type pattern func(point) string

// mixed has over 128 states, so that their numbers take two bytes as varints.
func mixed(p point) string {
	return fmt.Sprintf("minecraft:stone[a=%d,b=x]", uint(p.x*7+p.y*31+p.z*13)%150)
}

func numbered(b box, blocks pattern) (palette []string, numbers []int) {
	for p := range b.points() {
		state := blocks(p)
		if !slices.Contains(palette, state) {
			palette = append(palette, state)
		}
		numbers = append(numbers, slices.Index(palette, state))
	}
	return palette, numbers
}

func paletteTags(palette []string) (list []tags) {
	for _, state := range palette {
		name, properties, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
		entry, values := tags{"Name": name}, tags{}
		for pair := range strings.SplitSeq(properties, ",") {
			if key, value, ok := strings.Cut(pair, "="); ok {
				values[key], entry["Properties"] = value, values
			}
		}
		list = append(list, entry)
	}
	return list
}

// packBits puts perLong numbers into each long, or with 0 lets them span longs.
func packBits(numbers []int, width, perLong int) (longs []int64) {
	for i, number := range numbers {
		start := i * width
		if perLong > 0 {
			start = i/perLong*64 + i%perLong*width
		}
		for bit := range width {
			if (start+bit)/64 == len(longs) {
				longs = append(longs, 0)
			}
			longs[(start+bit)/64] |= int64(number>>bit&1) << ((start + bit) % 64)
		}
	}
	return longs
}

// intList is written as a list of ints, and not as an array.
func intList(p point) nbt.RawMessage {
	data := []byte{nbt.TagInt, 0, 0, 0, 3}
	for _, n := range p.numbers() {
		data = binary.BigEndian.AppendUint32(data, uint32(n))
	}
	return nbt.RawMessage{Type: nbt.TagList, Data: data}
}

// spongeTags returns the root, the tags of the schematic and those of its blocks.
func spongeTags(version int32, size point, blocks pattern) (root, body, blockTags tags) {
	states, numbers := numbered(boxAt(point{}, size), blocks)
	palette, data := tags{}, []byte{}
	for i, state := range states {
		palette[state] = int32(i)
	}
	for _, number := range numbers {
		data = binary.AppendUvarint(data, uint64(number))
	}
	body = tags{"Version": version, "DataVersion": int32(3700), "Width": int16(size.x), "Height": int16(size.y), "Length": int16(size.z)}
	if version == 3 {
		blockTags = tags{"Palette": palette, "Data": data}
		body["Blocks"] = blockTags
		return tags{"Schematic": body}, body, blockTags
	}
	body["Palette"], body["PaletteMax"], body["BlockData"] = palette, int32(len(palette)), data
	return body, body, body
}

func spongeRoot(version int32, size point, blocks pattern) tags {
	root, _, _ := spongeTags(version, size, blocks)
	return root
}

func xyzTags(p point) tags { return tags{"x": int32(p.x), "y": int32(p.y), "z": int32(p.z)} }

func litematicRegionTags(position, size point, covers box, blocks pattern) tags {
	palette, numbers := numbered(covers, blocks)
	return tags{
		"Position": xyzTags(position), "Size": xyzTags(size), "BlockStatePalette": paletteTags(palette),
		"BlockStates": packBits(numbers, max(2, bits.Len(uint(len(palette)-1))), 0),
	}
}

func structureTags(size point, blocks pattern) tags {
	all := boxAt(point{}, size)
	palette, numbers := numbered(all, blocks)
	var list []tags
	for p := range all.points() {
		list = append(list, tags{"pos": intList(p), "state": int32(numbers[len(list)])})
	}
	return tags{"DataVersion": int32(3700), "size": intList(size), "palette": paletteTags(palette), "blocks": list}
}

// chunkOf returns a finished chunk with blocks from y 0 to 31, in its version's layout.
func chunkOf(at column, version int32, blocks pattern) tags {
	var sections []tags
	for y := range 2 {
		palette, numbers := numbered(at.blocks(16*y, 16*y+15), blocks)
		width := max(4, bits.Len(uint(len(palette)-1)))
		states := tags{"palette": paletteTags(palette)}
		if len(palette) > 1 {
			states["data"] = packBits(numbers, width, 64/width)
		}
		section := tags{"Y": int8(y), "block_states": states}
		if version < versionDarkSpawns {
			section = tags{"Y": int8(y), "Palette": states["palette"], "BlockStates": packBits(numbers, width, 64/width)}
		}
		sections = append(sections, section)
	}
	if version < versionDarkSpawns {
		return tags{"DataVersion": version, "Level": tags{"xPos": int32(at.x), "zPos": int32(at.z), "Status": "full", "Sections": sections}}
	}
	return tags{"DataVersion": version, "xPos": int32(at.x), "zPos": int32(at.z), "Status": "minecraft:full", "sections": sections}
}

// worldFiles returns the files of a region folder by name.
func worldFiles(compression byte, chunks map[column]tags) map[string][]byte {
	files := map[string][]byte{}
	for at, chunk := range chunks {
		data := pack(compression&^external, plainNBT(chunk))
		if compression&external != 0 {
			files[fmt.Sprintf("c.%d.%d.mcc", at.x, at.z)], data = data, nil
		}
		name := fmt.Sprintf("r.%d.%d.mca", at.x>>5, at.z>>5)
		file := files[name]
		if file == nil {
			file = make([]byte, 8192)
		}
		sectors := (len(data) + 5 + 4095) / 4096
		binary.BigEndian.PutUint32(file[4*(at.z&31*32+at.x&31):], uint32(len(file)/4096<<8|sectors))
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(data)+1)), compression)
		files[name] = slices.Concat(file, data, make([]byte, sectors*4096-len(data)-5))
	}
	return files
}

func regionOf(chunk tags) []byte {
	return worldFiles(compressionZlib, map[column]tags{{}: chunk})["r.0.0.mca"]
}

// saveFiles writes files into a subfolder of a new folder, and returns that.
func saveFiles(t *testing.T, subfolder string, files map[string][]byte) string {
	t.Helper()
	root := t.TempDir()
	for name, data := range files {
		path := filepath.Join(root, subfolder, name)
		gridtest.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		gridtest.Must(t, os.WriteFile(path, data, 0o600))
	}
	return root
}

func mustRead(t *testing.T, file []byte) *Build {
	t.Helper()
	if !Recognize("", file[:min(len(file), HeadBytes)]) {
		t.Fatal("the file is not recognized")
	}
	source, err := Open("", bytes.NewReader(file), testLimits)
	gridtest.Must(t, err)
	b, err := source.Read(nil)
	gridtest.Must(t, err)
	return b
}

// wantBlocks checks that a build has the pattern inside a box, and air elsewhere.
func wantBlocks(t *testing.T, b *Build, filled box, blocks pattern) {
	t.Helper()
	for p := range b.box.points() {
		want := air
		if filled.has(p) {
			want = blocks(p)
		}
		if got := b.at(p); got != want {
			t.Fatalf("the block at %v is %s, want %s", p, got, want)
		}
	}
}
