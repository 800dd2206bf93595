package service

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/maze"
)

var outcomes = [...]pb.MazeOutcome{
	maze.Escaped:  pb.MazeOutcome_MAZE_OUTCOME_ESCAPED,
	maze.TimedOut: pb.MazeOutcome_MAZE_OUTCOME_TIMED_OUT,
	maze.WalledIn: pb.MazeOutcome_MAZE_OUTCOME_WALLED_IN,
}

func (s *service) SolveMaze(ctx context.Context, req *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
	return answer(ctx, s, req, func(ctx context.Context, req *pb.SolveMazeRequest) (*pb.SolveMazeResponse, error) {
		p, err := s.newMaze(req, false)
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		return solveMaze(ctx, p, req.GetDetails())
	})
}

func (s *service) traceMaze(ctx context.Context, req *pb.SolveMazeRequest, out *batcher) (*pb.TraceSummary, error) {
	p, err := s.newMaze(req, out.neighbors)
	if err != nil {
		return nil, within("maze", err)
	}
	count(ctx, p)
	err = p.Trace(ctx, func(e *maze.Event) error { return out.add(&e.Event, extras{timeLeft: e.TimeLeft}) })
	if err := out.finish(err); err != nil {
		return nil, err
	}
	res, err := solveMaze(ctx, p, req.GetDetails())
	return &pb.TraceSummary{Result: &pb.TraceSummary_Maze{Maze: res}}, err
}

func (s *service) newMaze(req *pb.SolveMazeRequest, neighbors bool) (*maze.Puzzle, error) {
	if err := refuseZero("timer", req.Timer); err != nil {
		return nil, err
	}
	return maze.New(req.GetRows(), maze.Options{
		Timer: int(req.GetTimer()), Details: req.GetDetails(), Neighbors: neighbors, Limits: s.limits,
	})
}

func solveMaze(ctx context.Context, p *maze.Puzzle, details bool) (*pb.SolveMazeResponse, error) {
	res, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	response := &pb.SolveMazeResponse{Outcome: outcomes[res.Outcome], Steps: int32(res.Steps), Moves: res.Moves}
	if details && res.Outcome != maze.WalledIn {
		timer, err := p.MinTimer(ctx)
		if err != nil {
			return nil, err
		}
		response.MinTimer = new(int32(timer))
	}
	return response, nil
}
