package service

import (
	"cmp"
	"context"
	"encoding/binary"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/maze"
)

var outcomes = [...]pb.MazeOutcome{
	maze.Escaped:  pb.MazeOutcome_MAZE_OUTCOME_ESCAPED,
	maze.TimedOut: pb.MazeOutcome_MAZE_OUTCOME_TIMED_OUT,
	maze.WalledIn: pb.MazeOutcome_MAZE_OUTCOME_WALLED_IN,
}

var diagonalRules = map[pb.Diagonals]maze.Diagonals{
	pb.Diagonals_DIAGONALS_UNSPECIFIED: maze.NoDiagonals,
	pb.Diagonals_DIAGONALS_NO_CORNERS:  maze.NoCorners,
	pb.Diagonals_DIAGONALS_CUT_CORNERS: maze.CutCorners,
	pb.Diagonals_DIAGONALS_ALWAYS:      maze.Always,
}

func (s *service) SolveMaze(ctx context.Context, req *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	result, err := solve(ctx, s, req, newMaze)
	return result.GetMaze(), err
}

type mazePuzzle struct {
	*maze.Puzzle
	req *pb.SolveMazeRequest
}

func newMaze(j *job, req *pb.SolveMazeRequest) (puzzle, error) {
	if err := cmp.Or(
		refuseZero("timer", req.Timer), refuseZero("time_left", req.TimeLeft),
		refuseZero("straight_cost", req.StraightCost), refuseZero("diagonal_cost", req.DiagonalCost),
	); err != nil {
		return nil, err
	}
	diagonals, known := diagonalRules[req.GetDiagonals()]
	if !known {
		return nil, invalid("diagonals", "unknown value %d", req.GetDiagonals())
	}
	rules := maze.Rules{
		Exits: cellsFrom(req.GetExits()), Untimed: req.GetUntimed(), TimeLeft: int(req.GetTimeLeft()),
		Diagonals: diagonals, StraightCost: int(req.GetStraightCost()), DiagonalCost: int(req.GetDiagonalCost()),
	}
	if req.GetStart() != nil {
		rules.Start = new(cellFrom(req.GetStart()))
	}
	for _, t := range req.GetTerrain() {
		rules.Terrain = append(rules.Terrain, maze.Terrain{Symbol: t.GetSymbol(), Cost: int(t.GetCost())})
	}
	p, err := maze.New(req.GetRows(), maze.Options{
		Timer: int(req.GetTimer()), Rules: &rules,
		Details: req.GetDetails(), Path: req.GetPath(), Reach: req.GetReach(), Distances: req.GetDistances(),
		Neighbors: j.neighbors, NeighborsAfter: j.neighborsAfter, Limits: j.limits, Budget: j,
		Grid: packedFrom(req.GetGrid()),
	})
	return mazePuzzle{p, req}, err
}

func (p mazePuzzle) solve(j *job) (*pb.TraceSummary, error) {
	res, err := p.Solve(j.work)
	if err != nil {
		return nil, err
	}
	response := &pb.SolveMazeResponse{Outcome: outcomes[res.Outcome], Steps: int32(res.Steps), Moves: res.Moves}
	if p.HasCosts() {
		response.Cost = new(int32(res.Cost))
	}
	if p.req.GetDetails() && res.Outcome != maze.WalledIn {
		timer, err := p.MinTimer(j.work)
		if err != nil {
			return nil, err
		}
		response.MinTimer = new(int32(timer))
	}
	if maps := res.Maps; maps != nil {
		if err := j.add(cellBytes * int64(len(maps.Path)+len(maps.ClosestPath))); err != nil {
			return nil, err
		}
		response.Path, response.ClosestPath = cellMessages(maps.Path), cellMessages(maps.ClosestPath)
		response.Reach, response.Distances = maps.Reach, maps.Distances
	}
	return &pb.TraceSummary{Result: &pb.TraceSummary_Maze{Maze: response}}, nil
}

func (p mazePuzzle) trace(ctx context.Context, out *batcher) error {
	return p.Trace(ctx, func(e *maze.Event) error {
		return out.add(&e.Event, extras{TimeLeft: int32(e.TimeLeft), Cost: int32(e.Cost)})
	})
}

func (p mazePuzzle) header() *pb.TraceHeader { return header.Maze(p.req) }

// responseBytes leaves out the moves, which are encoded where the search was.
func (p mazePuzzle) responseBytes() (bytes int64) {
	if p.req.GetReach() {
		bytes += encodedRowBytes(p)
	}
	if p.req.GetDistances() {
		bytes += binary.MaxVarintLen32 * encodedRowBytes(p)
	}
	return bytes
}

// mostEvents counts an event for each cell and each time left.
func (p mazePuzzle) mostEvents() int64 {
	return cellCount(p) * int64(cmp.Or(p.req.GetTimer(), header.DefaultTimer))
}

func (mazePuzzle) mostNeighbors() int { return 8 }
