package service

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/chain"
	"github.com/gridtrace/gridtrace/solver/judge"
	"github.com/gridtrace/gridtrace/solver/light"
	"github.com/gridtrace/gridtrace/solver/maze"
)

func (s *service) SolveText(ctx context.Context, req *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	return answer(ctx, s, req, func(ctx context.Context, req *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
		answers, err := s.judge(ctx, req.GetPuzzle(), req.GetText())
		return &pb.SolveTextResponse{Answers: answers}, err
	})
}

func (s *service) judge(ctx context.Context, puzzle pb.Puzzle, text string) ([]int32, error) {
	switch puzzle {
	case pb.Puzzle_PUZZLE_CHAIN:
		p, err := judge.Chain(text, chain.Options{Workers: s.workers(), Limits: s.limits})
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		res, err := solveChain(ctx, p)
		return []int32{res.GetDetonations()}, err
	case pb.Puzzle_PUZZLE_MAZE:
		return s.judgeMazes(ctx, text)
	case pb.Puzzle_PUZZLE_LIGHT:
		p, err := judge.Light(text, light.Options{Limits: s.limits})
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		res, err := solveLight(ctx, p)
		return []int32{res.GetDarkCells()}, err
	default:
		return nil, invalid("puzzle", "must be PUZZLE_CHAIN, PUZZLE_MAZE or PUZZLE_LIGHT, not %v", puzzle)
	}
}

func (s *service) judgeMazes(ctx context.Context, text string) ([]int32, error) {
	var answers []int32
	for p, err := range judge.Mazes(text, maze.Options{Limits: s.limits}) {
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		res, err := solveMaze(ctx, p, false)
		if err != nil {
			return nil, err
		}
		answers = append(answers, res.GetSteps())
	}
	return answers, nil
}
