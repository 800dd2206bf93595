package service

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func invalid(field, format string, args ...any) *grid.InputError {
	return &grid.InputError{Field: field, Cause: fmt.Sprintf(format, args...)}
}

// within turns the field that err names, if any, into a field of parent.
func within(parent string, err error) error {
	if e, ok := errors.AsType[*grid.InputError](err); ok {
		e.Field = parent + "." + e.Field
	}
	if e, ok := errors.AsType[*grid.LimitError](err); ok {
		e.Field = parent + "." + e.Field
	}
	return err
}

// refuseZero refuses an optional number that is set to 0, which the solver would
// take for unset.
func refuseZero(field string, value *int32) error {
	if value != nil && *value == 0 {
		return invalid(field, "must be 1 or more, not 0")
	}
	return nil
}

// refuseUnknownFields refuses a request from a newer client: ignoring one of its
// options would answer another puzzle.
func refuseUnknownFields(req protoreflect.Message) error {
	path, number, found := findUnknownField(req)
	if !found {
		return nil
	}
	path = cmp.Or(strings.TrimPrefix(path, "."), "request")
	return fault.Invalid(fault.UnknownField,
		invalid(path, "unknown field number %d; this server may be older than the client", number))
}

func findUnknownField(m protoreflect.Message) (path string, number protowire.Number, found bool) {
	if unknown := m.GetUnknown(); len(unknown) > 0 {
		number, _, _ = protowire.ConsumeTag(unknown)
		return "", number, true
	}
	fields := m.Descriptor().Fields()
	for i := range fields.Len() {
		switch field := fields.Get(i); {
		case field.Message() == nil || !m.Has(field):
		case field.IsList():
			list := m.Get(field).List()
			for j := range list.Len() {
				if path, number, found = findUnknownField(list.Get(j).Message()); found {
					return fmt.Sprintf(".%s[%d]%s", field.Name(), j, path), number, true
				}
			}
		default:
			if path, number, found = findUnknownField(m.Get(field).Message()); found {
				return fmt.Sprintf(".%s%s", field.Name(), path), number, true
			}
		}
	}
	return "", 0, false
}
