// Package fieldcount sizes up an encoded request before it is decoded.
//
// Two bytes on the wire can decode to a message of fifty, so a request within the
// limit on bytes can still swell to gigabytes. Counting its fields allocates
// nothing, and stops at the first limit that is passed.
package fieldcount

import (
	"cmp"
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// ErrMalformed means that the bytes are not protobuf.
var ErrMalformed = errors.New("is not a protobuf message")

// What one element of each kind of list takes once it is decoded.
const (
	itemBytes   = 200 // a lamp, the largest, as a message and as the solver's option
	rowBytes    = 56  // a string in a list that grows, and what the allocator rounds up
	numberBytes = 9   // 4, in a list that may grow
)

// maxFieldsPerItem is more than any list item has.
const maxFieldsPerItem = 8

// A Count is what an encoded request holds.
type Count struct {
	limits                                grid.Limits
	size                                  int
	items, rows, numbers, fields, unknown int
	packedBytes                           int
}

// Of counts the fields of a message. Its error is [ErrMalformed] or a
// [*grid.LimitError].
func Of(data []byte, message protoreflect.MessageDescriptor, limits grid.Limits) (Count, error) {
	c := Count{limits: limits, size: len(data)}
	err := c.walk(data, schemaOf(message))
	return c, err
}

// AllKnown reports whether the message has only fields that its descriptor has.
func (c *Count) AllKnown() bool { return c.unknown == 0 }

// DecodedBytes bounds the memory of the decoded message.
func (c *Count) DecodedBytes() int64 {
	text := int64(c.size - c.packedBytes)
	text += text / 4 // the allocator rounds each string up
	if c.unknown > 0 {
		text *= 2 // unknown fields are kept in a slice that grows
	}
	return text + itemBytes*int64(c.items) + rowBytes*int64(c.rows) + numberBytes*int64(c.numbers)
}

func (c *Count) walk(data []byte, message schema) error {
	for len(data) > 0 {
		number, wireType, tagLength := protowire.ConsumeTag(data)
		if tagLength < 0 || wireType == protowire.StartGroupType {
			return ErrMalformed
		}
		data = data[tagLength:]
		length := protowire.ConsumeFieldValue(number, wireType, data)
		if length < 0 {
			return ErrMalformed
		}
		if err := c.add(message.field(number, wireType), wireType, data); err != nil {
			return err
		}
		data = data[length:]
	}
	return nil
}

// add counts one field, whose value starts data.
func (c *Count) add(f *field, wireType protowire.Type, data []byte) error {
	c.fields++
	switch f.kind {
	case unknown:
		c.unknown++
	case itemList:
		c.items++
	case rowList:
		c.rows++
	case numberList:
		c.addNumbers(wireType, data)
	case single:
	}
	if err := c.check(f); err != nil || f.message == nil {
		return err
	}
	inner, _ := protowire.ConsumeBytes(data)
	return c.walk(inner, f.message)
}

func (c *Count) addNumbers(wireType protowire.Type, data []byte) {
	if wireType == protowire.VarintType {
		c.numbers++
		c.fields-- // it has its own limit
		return
	}
	packed, _ := protowire.ConsumeBytes(data)
	c.packedBytes += len(packed)
	c.numbers += len(packed)
	for _, b := range packed {
		c.numbers -= int(b >> 7) // only a number's last byte lacks the top bit
	}
}

func (c *Count) check(f *field) error {
	// The rows above and below a grid may be blank, so allow for some more.
	switch mostRows := 2*c.limits.Side + 1024; {
	case c.rows > mostRows:
		return &grid.LimitError{Field: f.name, Limit: grid.LimitSide, Max: c.limits.Side}
	case c.numbers > c.limits.Cells:
		return &grid.LimitError{Field: f.name, Limit: grid.LimitCells, Max: c.limits.Cells}
	case c.items > c.limits.Listed || (c.fields-mostRows)/maxFieldsPerItem > c.limits.Listed:
		return &grid.LimitError{Field: cmp.Or(f.name, "request"), Limit: grid.LimitListed, Max: c.limits.Listed}
	}
	return nil
}
