package server

// Two bytes on the wire can decode to a message of fifty, so a request within
// the limit on bytes can still swell to gigabytes. Its fields are counted first,
// which allocates nothing and stops at the limit.

import (
	"cmp"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// maxFieldsPerItem is more than a lamp, the largest list item, has.
const maxFieldsPerItem = 8

type census struct {
	limits               grid.Limits
	listed, rows, fields int
}

// countItems returns the number of sources, bombs and rows in an encoded request,
// or an error if it has too many or is not protobuf.
func countItems(data []byte, message protoreflect.MessageDescriptor, limits grid.Limits) (int, error) {
	c := census{limits: limits}
	err := c.walk(data, message)
	return c.listed + c.rows/8, err // a row takes an eighth of the room
}

func (c *census) walk(data []byte, message protoreflect.MessageDescriptor) error {
	for fields := message.Fields(); len(data) > 0; {
		number, kind, tagLength := protowire.ConsumeTag(data)
		if tagLength < 0 || kind == protowire.StartGroupType {
			return malformed("is not a protobuf message")
		}
		data = data[tagLength:]
		length := protowire.ConsumeFieldValue(number, kind, data)
		if length < 0 {
			return malformed("is not a protobuf message")
		}
		field := fields.ByNumber(number)
		if err := c.count(field); err != nil {
			return err
		}
		if field != nil && field.Message() != nil && kind == protowire.BytesType {
			inner, _ := protowire.ConsumeBytes(data)
			if err := c.walk(inner, field.Message()); err != nil {
				return err
			}
		}
		data = data[length:]
	}
	return nil
}

// count takes one occurrence of a field, which is nil if unknown.
func (c *census) count(field protoreflect.FieldDescriptor) error {
	c.fields++
	var name protoreflect.Name
	if field != nil && field.IsList() {
		if name = field.Name(); field.Message() != nil {
			c.listed++
		} else {
			c.rows++
		}
	}
	// The rows above and below a grid may be blank, so allow for some more.
	switch mostRows := 2*c.limits.Side + 1024; {
	case c.rows > mostRows:
		return &grid.LimitError{Field: string(name), Limit: grid.LimitSide, Max: c.limits.Side}
	case c.listed > c.limits.Listed || (c.fields-mostRows)/maxFieldsPerItem > c.limits.Listed:
		return &grid.LimitError{Field: string(cmp.Or(name, "request")), Limit: grid.LimitListed, Max: c.limits.Listed}
	}
	return nil
}
