package gridtest

import (
	"google.golang.org/protobuf/reflect/protoreflect"
	"pgregory.net/rapid"
)

// Fill draws values for about half the fields of a message, at every depth. It
// follows the descriptor, so a field that is added to the API is drawn too.
func Fill(t *rapid.T, m protoreflect.Message) {
	for i := range m.Descriptor().Fields().Len() {
		switch field := m.Descriptor().Fields().Get(i); {
		case rapid.Bool().Draw(t, "unset"):
		case field.IsMap():
			key := drawValue(t, field.MapKey(), protoreflect.Value{}).MapKey()
			m.Mutable(field).Map().Set(key, drawValue(t, field.MapValue(), protoreflect.Value{}))
		case field.IsList():
			list := m.Mutable(field).List()
			for range rapid.IntRange(0, 20).Draw(t, "length") {
				list.Append(drawValue(t, field, list.NewElement()))
			}
		default:
			m.Set(field, drawValue(t, field, m.NewField(field)))
		}
	}
}

// drawValue fills and returns empty if the field holds a message.
func drawValue(t *rapid.T, field protoreflect.FieldDescriptor, empty protoreflect.Value) protoreflect.Value {
	switch field.Kind() {
	case protoreflect.MessageKind:
		Fill(t, empty.Message())
		return empty
	case protoreflect.StringKind:
		return protoreflect.ValueOf(rapid.String().Draw(t, "string"))
	case protoreflect.BytesKind:
		return protoreflect.ValueOf(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
	case protoreflect.BoolKind:
		return protoreflect.ValueOf(true)
	case protoreflect.EnumKind:
		return protoreflect.ValueOf(protoreflect.EnumNumber(rapid.IntRange(0, 7).Draw(t, "enum")))
	case protoreflect.Int64Kind:
		return protoreflect.ValueOf(rapid.Int64().Draw(t, "int64"))
	case protoreflect.Uint32Kind:
		return protoreflect.ValueOf(rapid.Uint32().Draw(t, "uint32"))
	default:
		return protoreflect.ValueOf(rapid.Int32().Draw(t, "int32"))
	}
}
