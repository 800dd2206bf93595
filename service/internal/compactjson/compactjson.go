// Package compactjson writes replies as protobuf JSON, in a size that is known
// beforehand and with the same bytes from every build.
package compactjson

import (
	"encoding/base64"
	"math/bits"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Line returns m as one line of JSON, in a buffer of the given size, which
// should be the result of [Size].
func Line(m proto.Message, size int) ([]byte, error) {
	data, err := protojson.MarshalOptions{}.MarshalAppend(make([]byte, 0, size), m)
	return append(dropSpaces(data), '\n'), err
}

// dropSpaces removes the spaces that protojson adds in some builds and not in
// others. Unlike json.Compact, it needs no second buffer.
func dropSpaces(data []byte) []byte {
	kept, inString, escaped := data[:0], false, false
	for _, c := range data {
		switch {
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '"':
			inString = !inString
		case c == ' ' && !inString:
			continue
		}
		kept = append(kept, c)
	}
	return kept
}

// Size bounds the memory that [Line] takes for m.
func Size(m proto.Message) int { return messageSize(m.ProtoReflect()) + len("\n") }

func messageSize(m protoreflect.Message) int {
	size := len("{}")
	m.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		size += len(field.JSONName()) + len(`"":[], `)
		switch {
		case field.IsList():
			list := value.List()
			for i := range list.Len() {
				size += valueSize(field, list.Get(i)) + len(", ")
			}
		case field.IsMap():
			value.Map().Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
				size += stringSize(key.String()) + valueSize(field.MapValue(), value) + len(":, ")
				return true
			})
		default:
			size += valueSize(field, value)
		}
		return true
	})
	return size
}

func valueSize(field protoreflect.FieldDescriptor, value protoreflect.Value) int {
	const longestNumber = len(`"-9223372036854775808"`)
	switch field.Kind() {
	case protoreflect.MessageKind:
		return messageSize(value.Message())
	case protoreflect.StringKind:
		return stringSize(value.String())
	case protoreflect.BytesKind: // which protojson first encodes in a buffer of its own
		return 3*base64.StdEncoding.EncodedLen(len(value.Bytes())) + len(`""`)
	case protoreflect.Int32Kind, protoreflect.Sint32Kind:
		return len("-") + mostDigits(uint64(max(value.Int(), -value.Int())))
	case protoreflect.Uint32Kind:
		return mostDigits(value.Uint())
	case protoreflect.EnumKind:
		if known := field.Enum().Values().ByNumber(value.Enum()); known != nil {
			return len(known.Name()) + len(`""`)
		}
	default:
	}
	return longestNumber
}

// mostDigits counts a digit for every three bits.
func mostDigits(n uint64) int { return bits.Len64(n)/3 + 1 }

func stringSize(s string) int {
	size := len(s) + len(`""`)
	for i := range len(s) {
		if s[i] < ' ' || s[i] == '"' || s[i] == '\\' {
			size += len(`u0000`)
		}
	}
	return size
}
