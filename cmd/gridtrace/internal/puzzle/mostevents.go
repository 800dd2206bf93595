package puzzle

import (
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
)

// mostCells counts a cell for each byte of a row, which before it is checked may
// hold separators and wide characters.
func mostCells(rows []string, packed *pb.PackedGrid) int64 {
	cells := int64(packed.GetHeight()) * int64(packed.GetWidth())
	for _, row := range rows {
		cells += int64(len(row))
	}
	return cells
}

func (r chainRequest) MostEvents() int64 { return mostCells(r.GetRows(), r.GetGrid()) }

func (r blastRequest) MostEvents() int64 { return mostCells(r.GetRows(), r.GetGrid()) }

func (r buildRequest) MostEvents() int64 { return int64(len(r.GetBlocks())) }

// MostEvents allows for an event of each shape on every cell.
func (r lightRequest) MostEvents() int64 {
	const shapes = 2
	return shapes * max(mostCells(r.GetRows(), r.GetGrid()), int64(r.GetHeight())*int64(r.GetWidth()))
}

// MostEvents allows for a visit to every cell with each time left.
func (r mazeRequest) MostEvents() int64 {
	rules := header.Maze(&pb.SolveMazeRequest{Timer: r.Timer, Untimed: r.GetUntimed()})
	visits := int64(max(rules.GetMaze().GetTimer(), 1))
	return visits * mostCells(r.GetRows(), r.GetGrid())
}
