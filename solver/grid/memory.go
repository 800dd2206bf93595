package grid

// Memory is the most that a puzzle holds at one time, in bytes, whatever its
// cells are. It leaves out the rows and lists that the caller passes in.
type Memory struct {
	Puzzle int64 // from New on
	Solve  int64 // more during one Solve, its result included
	Trace  int64 // more during one Trace
}

// A Budget decides whether a puzzle may have the memory that it needs.
//
// New calls Admit as soon as it knows the grid's size, before it allocates the
// grid. Work whose need cannot be told by then calls Admit again, with the new
// whole, before it allocates more. Admit may block. If it returns an error, the
// work stops and returns that error as it is.
type Budget interface {
	Admit(Memory) error
}
