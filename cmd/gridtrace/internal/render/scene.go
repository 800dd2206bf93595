// Package render shows answers and traces to people and to other programs.
package render

import (
	"cmp"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/chain"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/light"
	"github.com/gridtrace/gridtrace/solver/maze"
)

// A Sink consumes a trace: all its events in order, then its summary.
type Sink interface {
	Event(*pb.TraceEvent) error
	Summary(*pb.TraceSummary) error
}

// A Scene is a puzzle's grid in one legend: # wall, . floor, * bomb, S start,
// E exit, R reset, T torch, G glowstone, L lamp.
type Scene [][]byte

// NewScene draws the puzzle of a request that the service has accepted.
func NewScene(req *pb.TraceRequest) (Scene, error) {
	const huge = 1 << 30
	limits := grid.Limits{Cells: huge, Side: huge} // the service has applied its own
	var p interface{ Rows() []string }
	var err error
	floor := req.GetLight()
	switch {
	case req.GetChain() != nil:
		p, err = chain.New(req.GetChain().GetRows(), chain.Options{Limits: limits})
	case req.GetMaze() != nil:
		p, err = maze.New(req.GetMaze().GetRows(), maze.Options{Limits: limits})
	default:
		p, err = light.New(floor.GetRows(), light.Options{Height: int(floor.GetHeight()), Width: int(floor.GetWidth()), Limits: limits})
	}
	if err != nil {
		return nil, err
	}
	var s Scene
	for _, row := range p.Rows() {
		s = append(s, []byte(row))
	}
	s.mark('T', floor.GetTorches()...)
	s.mark('G', floor.GetGlowstones()...)
	for _, lamp := range floor.GetLamps() {
		s.mark('L', lamp.GetCell())
	}
	return s, nil
}

// mark draws a symbol on those of the cells that are on the grid.
func (s Scene) mark(symbol byte, cells ...*pb.Cell) {
	for _, c := range cells {
		if y, x := int(c.GetRow())-1, int(c.GetCol())-1; y >= 0 && y < len(s) && x >= 0 && x < len(s[y]) {
			s[y][x] = symbol
		}
	}
}

// Value returns an event's chain, time left or level, whichever it has.
func Value(e *pb.TraceEvent) int32 { return cmp.Or(e.GetChain(), e.GetTimeLeft(), e.GetLevel()) }
