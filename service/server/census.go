package server

// Two bytes on the wire can decode to a message of fifty, so a request within
// the limit on bytes can still swell to gigabytes. Its fields are counted first,
// which allocates nothing and stops at the limit.

import (
	"cmp"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// maxFieldsPerItem is more than a lamp, the largest list item, has.
const maxFieldsPerItem = 8

// An outline lists a message's fields by number. It is far faster to consult
// than the descriptor that it is made from.
type outline []field

type field struct {
	name     string // empty if the number is unused
	wireType protowire.Type
	list     bool
	message  outline
}

var outlines sync.Map // by descriptor

func outlineOf(message protoreflect.MessageDescriptor) outline {
	if o, ok := outlines.Load(message); ok {
		return o.(outline) //nolint:forcetypeassert // stored below
	}
	var o outline
	for i := range message.Fields().Len() {
		d := message.Fields().Get(i)
		f := field{name: string(d.Name()), wireType: protowire.VarintType, list: d.IsList()}
		if d.Message() != nil {
			f.message = outlineOf(d.Message())
		}
		if d.Message() != nil || d.Kind() == protoreflect.StringKind {
			f.wireType = protowire.BytesType
		}
		o = append(o, make(outline, max(int(d.Number())+1-len(o), 0))...)
		o[d.Number()] = f
	}
	outlines.Store(message, o)
	return o
}

// A census is what an encoded request holds.
type census struct {
	limits                        grid.Limits
	listed, rows, fields, unknown int
}

// takeCensus returns an error if a request holds too much or is not protobuf.
func takeCensus(data []byte, message protoreflect.MessageDescriptor, limits grid.Limits) (census, error) {
	c := census{limits: limits}
	err := c.walk(data, outlineOf(message))
	return c, err
}

// items returns the length of all lists. A row takes an eighth of the room.
func (c *census) items() int { return c.listed + c.rows/8 }

func (c *census) walk(data []byte, message outline) error {
	for len(data) > 0 {
		number, wireType, tagLength := protowire.ConsumeTag(data)
		if tagLength < 0 || wireType == protowire.StartGroupType {
			return malformed("is not a protobuf message")
		}
		data = data[tagLength:]
		length := protowire.ConsumeFieldValue(number, wireType, data)
		if length < 0 {
			return malformed("is not a protobuf message")
		}
		f := &message[0] // which no field has
		if int(number) < len(message) && message[number].wireType == wireType {
			f = &message[number]
		}
		if err := c.count(f); err != nil {
			return err
		}
		if f.message != nil {
			inner, _ := protowire.ConsumeBytes(data)
			if err := c.walk(inner, f.message); err != nil {
				return err
			}
		}
		data = data[length:]
	}
	return nil
}

func (c *census) count(f *field) error {
	switch c.fields++; {
	case f.name == "":
		c.unknown++
	case f.list && f.message != nil:
		c.listed++
	case f.list:
		c.rows++
	}
	// The rows above and below a grid may be blank, so allow for some more.
	switch mostRows := 2*c.limits.Side + 1024; {
	case c.rows > mostRows:
		return &grid.LimitError{Field: f.name, Limit: grid.LimitSide, Max: c.limits.Side}
	case c.listed > c.limits.Listed || (c.fields-mostRows)/maxFieldsPerItem > c.limits.Listed:
		return &grid.LimitError{Field: cmp.Or(f.name, "request"), Limit: grid.LimitListed, Max: c.limits.Listed}
	}
	return nil
}
