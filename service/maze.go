package service

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/maze"
)

var outcomes = [...]pb.MazeOutcome{
	maze.Escaped:  pb.MazeOutcome_MAZE_OUTCOME_ESCAPED,
	maze.TimedOut: pb.MazeOutcome_MAZE_OUTCOME_TIMED_OUT,
	maze.WalledIn: pb.MazeOutcome_MAZE_OUTCOME_WALLED_IN,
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
	if err := refuseZero("timer", req.Timer); err != nil {
		return nil, err
	}
	p, err := maze.New(req.GetRows(), maze.Options{
		Timer: int(req.GetTimer()), Details: req.GetDetails(),
		Neighbors: j.neighbors, NeighborsAfter: j.neighborsAfter, Limits: j.limits, Budget: j,
	})
	return mazePuzzle{p, req}, err
}

func (p mazePuzzle) solve(ctx context.Context) (*pb.TraceSummary, error) {
	res, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	response := &pb.SolveMazeResponse{Outcome: outcomes[res.Outcome], Steps: int32(res.Steps), Moves: res.Moves}
	if p.req.GetDetails() && res.Outcome != maze.WalledIn {
		timer, err := p.MinTimer(ctx)
		if err != nil {
			return nil, err
		}
		response.MinTimer = new(int32(timer))
	}
	return &pb.TraceSummary{Result: &pb.TraceSummary_Maze{Maze: response}}, nil
}

func (p mazePuzzle) trace(ctx context.Context, out *batcher) error {
	return p.Trace(ctx, func(e *maze.Event) error { return out.add(&e.Event, extras{timeLeft: e.TimeLeft}) })
}

func (p mazePuzzle) header() *pb.TraceHeader { return header.Maze(p.req) }

// responseBytes is 0 because the moves are encoded where the search was.
func (mazePuzzle) responseBytes() int64 { return 0 }

func (mazePuzzle) mostNeighbors() int { return 4 }
