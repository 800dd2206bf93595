package server

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/judge"
)

// The memory that each job takes, in bytes a cell, its reply included.
const (
	bitRowBytes      = 4 // chains and light
	mazeBytes        = 6
	mazeDetailsBytes = 12
	placeBytes       = 32
	traceBytes       = 5 // mostly for the queue; the summary comes last and is soon sent
)

const (
	batchBytes = 1 << 20
	// The list of chains and the cache of a placement grow with the cells, up to a cap.
	cappedBytes, capBytes = 64, 56 << 20
)

// A job is a kind of work that has a lane of its own.
type job int

const (
	solving job = iota
	tracing
	placing
)

// work is what a request will take, judged before it is validated.
type work struct {
	job                 job
	cells, bytesPerCell int64
	capped              bool
}

func (w work) bytes() int64 {
	if w.capped {
		return w.cells*w.bytesPerCell + min(w.cells*cappedBytes, capBytes)
	}
	return w.cells*w.bytesPerCell + batchBytes
}

func estimate(req proto.Message, limits grid.Limits) work {
	w := work{bytesPerCell: bitRowBytes}
	switch req := req.(type) {
	case *pb.SolveChainRequest:
		w.cells, w.capped = symbols(req.GetRows()), req.GetDetails()
	case *pb.SolveMazeRequest:
		if w.cells, w.bytesPerCell = symbols(req.GetRows()), mazeBytes; req.GetDetails() {
			w.bytesPerCell = mazeDetailsBytes
		}
	case *pb.SolveLightRequest:
		if w.cells = symbols(req.GetRows()); w.cells == 0 {
			w.cells = int64(req.GetHeight()) * int64(req.GetWidth())
		}
	case *pb.SolveTextRequest:
		if w.cells = int64(len(req.GetText())); req.GetPuzzle() == pb.Puzzle_PUZZLE_LIGHT {
			w.cells = max(w.cells, int64(judge.LightCells(req.GetText(), limits)))
		}
	case *pb.PlaceLightsRequest:
		cells := min(estimate(req.GetFloor(), limits).cells, int64(limits.PlaceCells))
		w = work{job: placing, cells: cells, bytesPerCell: placeBytes, capped: true}
	case *pb.TraceRequest:
		cells := max(symbols(req.GetChain().GetRows()), symbols(req.GetMaze().GetRows()), estimate(req.GetLight(), limits).cells)
		w = work{job: tracing, cells: cells, bytesPerCell: traceBytes}
	}
	w.cells = min(w.cells, int64(limits.Cells)) // more will be refused
	return w
}

// symbols returns a number that the cells of a grid are not above.
func symbols(rows []string) (n int64) {
	for _, row := range rows {
		n += int64(len(row))
	}
	return n
}
