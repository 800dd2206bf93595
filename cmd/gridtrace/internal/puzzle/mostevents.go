package puzzle

import (
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
)

// mostCells counts bytes, since a row that has not been checked may hold
// separators and wide characters.
func mostCells(rows []string) int64 {
	var bytes int64
	for _, row := range rows {
		bytes += int64(len(row))
	}
	return bytes
}

func (r chainRequest) MostEvents() int64 { return mostCells(r.GetRows()) }

func (r blastRequest) MostEvents() int64 { return mostCells(r.GetRows()) }

func (r buildRequest) MostEvents() int64 { return int64(len(r.GetBlocks())) }

// MostEvents allows for an event of each shape on every cell.
func (r lightRequest) MostEvents() int64 {
	const shapes = 2
	return shapes * max(mostCells(r.GetRows()), int64(r.GetHeight())*int64(r.GetWidth()))
}

// MostEvents allows for a visit to every cell with each time left.
func (r mazeRequest) MostEvents() int64 {
	rules := header.Maze(&pb.SolveMazeRequest{Timer: r.Timer, Untimed: r.GetUntimed()})
	visits := int64(max(rules.GetMaze().GetTimer(), 1))
	return visits * mostCells(r.GetRows())
}
