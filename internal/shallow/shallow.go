// Package shallow copies messages without copying what they hold.
package shallow

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Copy returns a message whose fields can be set without changing m. It shares
// the lists and the messages inside m.
func Copy[M proto.Message](m M) M {
	from := m.ProtoReflect()
	to := from.New()
	from.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		to.Set(field, value)
		return true
	})
	to.SetUnknown(from.GetUnknown())
	return to.Interface().(M) //nolint:forcetypeassert // New keeps the type
}
