package grid

import (
	"fmt"
	"strings"
)

// An InputError says where and why a puzzle is malformed.
type InputError struct {
	Field string // as the gRPC API names it, such as "rows" or "lamps[2].radius"
	Line  int    // of a judge text, from 1; 0 if it does not apply
	Row   int    // likewise
	Col   int    // likewise, counted in symbols
	Cause string
}

// Error returns a message such as
//
//	rows: row 2, column 3: unknown symbol "O"; use * for a bomb, ...
func (e *InputError) Error() string {
	var place []string
	add := func(unit string, n int) {
		if n != 0 {
			place = append(place, fmt.Sprint(unit, " ", n))
		}
	}
	add("line", e.Line)
	add("row", e.Row)
	add("column", e.Col)
	if place == nil {
		return e.Field + ": " + e.Cause
	}
	return e.Field + ": " + strings.Join(place, ", ") + ": " + e.Cause
}

// A LimitError reports a puzzle that is over one of the [Limits].
type LimitError struct {
	Field string // as in [InputError]
	Line  int    // as in [InputError]
	Limit Limit
	Max   int
}

func (e *LimitError) Error() string {
	cause := fmt.Sprintf("over the limit of %d %s", e.Max, e.Limit)
	return (&InputError{Field: e.Field, Line: e.Line, Cause: cause}).Error()
}
