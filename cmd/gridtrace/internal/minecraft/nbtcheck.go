package minecraft

// The NBT library allocates whatever length a file states, and recurses as deep as
// the file nests. So the data is walked once before the library sees it.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/Tnze/go-mc/nbt"
)

const (
	maxDepth = 512 // as in the game
	// tagBytes is what a tag is charged against the limit on bytes. An empty one takes
	// one byte in the file, and far more once it is decoded.
	tagBytes = 16
)

var errCutShort = errors.New("the NBT data is cut short")

// checkNBT refuses data that is no compound, that states a length beyond its end,
// or that is too deep or has too many tags.
func checkNBT(data []byte, limits Limits) error {
	if len(data) == 0 || data[0] != nbt.TagCompound {
		return errors.New("the data is not NBT")
	}
	w := &nbtWalker{rest: data[1:], limit: limits.Bytes}
	w.skipString()
	w.skipValue(nbt.TagCompound, 0)
	return w.err
}

// An nbtWalker keeps its first error, after which it reads only zeros.
type nbtWalker struct {
	rest  []byte
	tags  int
	limit int
	err   error
}

func (w *nbtWalker) fail(err error) {
	if w.err == nil {
		w.err, w.rest = err, nil
	}
}

func (w *nbtWalker) skip(bytes int64) {
	if bytes > int64(len(w.rest)) {
		w.fail(errCutShort)
		return
	}
	w.rest = w.rest[bytes:]
}

// number reads an unsigned number of up to 4 bytes.
func (w *nbtWalker) number(bytes int) int64 {
	var padded [4]byte
	copy(padded[4-bytes:], w.rest)
	w.skip(int64(bytes))
	if w.err != nil {
		return 0
	}
	return int64(binary.BigEndian.Uint32(padded[:]))
}

func (w *nbtWalker) skipString() {
	length := w.number(2)
	if length > math.MaxInt16 { // the library reads the length as signed
		w.fail(fmt.Errorf("the NBT data has a string of more than %d bytes", math.MaxInt16))
	}
	w.skip(length)
}

func (w *nbtWalker) skipValue(tag byte, depth int) {
	w.tags++
	switch {
	case w.tags > w.limit/tagBytes:
		w.fail(errTooManyBytes(w.limit))
		return
	case depth > maxDepth:
		w.fail(fmt.Errorf("the NBT data is nested more than %d deep", maxDepth))
		return
	}
	switch tag {
	case nbt.TagByte:
		w.skip(1)
	case nbt.TagShort:
		w.skip(2)
	case nbt.TagInt, nbt.TagFloat:
		w.skip(4)
	case nbt.TagLong, nbt.TagDouble:
		w.skip(8)
	case nbt.TagByteArray:
		w.skip(w.number(4))
	case nbt.TagIntArray:
		w.skip(4 * w.number(4))
	case nbt.TagLongArray:
		w.skip(8 * w.number(4))
	case nbt.TagString:
		w.skipString()
	case nbt.TagList:
		item := byte(w.number(1))
		for left := w.number(4); left > 0 && w.err == nil; left-- {
			w.skipValue(item, depth+1)
		}
	case nbt.TagCompound:
		for item := byte(w.number(1)); item != nbt.TagEnd; item = byte(w.number(1)) {
			w.skipString()
			w.skipValue(item, depth+1)
		}
	default:
		w.fail(fmt.Errorf("the NBT data has a tag of the unknown type %d", tag))
	}
}
