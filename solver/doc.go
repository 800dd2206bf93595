// Package solver is the root of gridtrace's core, which imports only the
// standard library and does no I/O.
//
// Its packages chain, maze, light and blast each hold one puzzle, and read alike:
//
//	p, err := maze.New(rows, opts) // validates once
//	res, err := p.Solve(ctx)       // the fast path
//	err = p.Trace(ctx, visit)      // the general search, step by step
//
// Package judge reads puzzles from the judges' input formats, and package grid
// has the types that they all share.
package solver
