package minecraft

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/Tnze/go-mc/nbt"
)

// HeadBytes is how much of a file [Recognize] needs.
const HeadBytes = regionHeaderBytes

type format int

const (
	formatOther format = iota
	formatNBT
	formatGzipNBT
	formatRegion
	formatBedrockNBT
	formatBedrockArchive
)

// formatOf goes by content. The name only settles what the head cannot: a region
// that is empty or damaged, and an archive whose telling entries come later.
func formatOf(name string, head []byte) format {
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case isBedrockNBT(head):
		return formatBedrockNBT
	case startsCompound(head):
		return formatNBT
	case startsCompound(inflatedStart(head)):
		return formatGzipNBT
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		if ending == ".mcworld" || bytes.Contains(head, []byte("levelname.txt")) || bytes.Contains(head, []byte("db/CURRENT")) {
			return formatBedrockArchive
		}
	case isRegionHeader(head), ending == ".mca" && (len(head) == 0 || head[0] == 0):
		return formatRegion
	}
	return formatOther
}

// startsCompound expects a root whose name is shorter than 256 bytes. Its length then
// starts with a zero, which sets it apart from a text that starts with a blank line.
func startsCompound(head []byte) bool { return bytes.HasPrefix(head, []byte{nbt.TagCompound, 0}) }

// isBedrockNBT looks at the length of the first tag's name, which Bedrock writes with
// its low byte first.
func isBedrockNBT(head []byte) bool {
	return len(head) >= 6 && startsCompound(head) && head[2] == 0 && head[4] != 0 && head[5] == 0
}

// inflatedStart returns the first two bytes of what gzip has packed, or nil.
func inflatedStart(head []byte) []byte {
	if !bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return nil
	}
	r, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return nil
	}
	start := make([]byte, 2)
	n, _ := io.ReadFull(r, start) // what is too short is not recognized
	return start[:n]
}

// Recognize reports whether a file that starts with head is one of Minecraft's,
// whether or not it can be read. The name may be empty.
func Recognize(name string, head []byte) bool { return formatOf(name, head) != formatOther }

var errBedrockWorld = errors.New("this is a Bedrock Edition world (.mcworld or LevelDB); only Java Edition's can be read")

// Open reads a file that has been recognized. If path is not empty, it names the
// regular file that r reads: a region is then read from there, chunk by chunk.
func Open(path string, r io.Reader, limits Limits) (Source, error) {
	head, err := io.ReadAll(io.LimitReader(r, HeadBytes))
	if err != nil {
		return nil, err
	}
	format := formatOf(path, head)
	switch {
	case format == formatBedrockNBT:
		return nil, errors.New("this is a Bedrock Edition structure (.mcstructure); only Java Edition's files can be read")
	case format == formatBedrockArchive:
		return nil, errBedrockWorld
	case format == formatRegion && path != "":
		return worldOfRegion(regionFile{path: path}, limits)
	}
	data, err := readAll(io.MultiReader(bytes.NewReader(head), r), limits.Bytes)
	if err != nil {
		return nil, err
	}
	if format == formatRegion {
		return worldOfRegion(regionFile{data: data}, limits)
	}
	if format == formatGzipNBT {
		data, err = inflate(compressionGzip, data, limits.Bytes)
		if err != nil {
			return nil, fmt.Errorf("cannot inflate it: %w", err)
		}
	}
	return readSchematic(data, limits)
}
