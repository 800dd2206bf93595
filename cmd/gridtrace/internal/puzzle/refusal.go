package puzzle

import (
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/status"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// NameFlag rewrites the service's refusal of a field that a flag has set, so that
// it names the flag. It returns any other error, and nil, as it is.
func (f *Flags) NameFlag(req Request, err error) error {
	for _, violation := range fault.Detail[errdetails.BadRequest](err).GetFieldViolations() {
		var flag string
		cause := strings.TrimPrefix(status.Convert(err).Message(), violation.GetField()+": ")
		// A trace names the field within its puzzle, as in "maze.start".
		switch path := violation.GetField(); req := req.(type) {
		case mazeRequest:
			flag = f.MazeFlags.flagOf(req.SolveMazeRequest, parseFieldPath(strings.TrimPrefix(path, "maze.")))
			err = suggestEnds(path, cause, err)
		case blastRequest:
			flag = f.BlastFlags.flagOf(req.SimulateBlastRequest, parseFieldPath(strings.TrimPrefix(path, "blast.")))
		case buildRequest:
			flag = f.AreaFlags.flagOf(req.SolveBuildRequest, parseFieldPath(strings.TrimPrefix(path, "build.")))
		}
		if flag != "" {
			return fault.Invalid(fault.InvalidInput, &grid.InputError{Field: flag, Cause: cause})
		}
	}
	return err
}

// MissingEnd returns "start" or "exit" if a maze was refused for the lack of one, and
// otherwise "". It goes by the message, since the API gives all faults in a grid the
// same field and reason.
func MissingEnd(err error) string {
	_, cause, _ := strings.Cut(status.Convert(err).Message(), ": ") // after the field
	for _, end := range []string{"start", "exit"} {
		if strings.HasPrefix(cause, "there is no "+end) {
			return end
		}
	}
	return ""
}

// suggestEnds adds the flag that would give a maze the start or the exit that its
// rows lack.
func suggestEnds(field, cause string, err error) error {
	end := MissingEnd(err)
	if end == "" || !strings.HasSuffix(field, "rows") {
		return err
	}
	return fault.Invalid(fault.InvalidInput, &grid.InputError{Field: field, Cause: cause + ", or give --" + end + " ROW,COL"})
}

// A fieldPath is a path such as "bombs[2].fuse", in parts.
type fieldPath struct {
	name  string
	index int // -1 without one
	part  string
}

func parseFieldPath(path string) fieldPath {
	head, part, _ := strings.Cut(path, ".")
	name, digits, _ := strings.Cut(strings.TrimSuffix(head, "]"), "[")
	index, err := strconv.Atoi(digits)
	if err != nil {
		index = -1
	}
	return fieldPath{name: name, index: index, part: part}
}

// isIn reports whether the path names an item of a list of that length.
func (p fieldPath) isIn(length int) bool { return p.index >= 0 && p.index < length }
