package service

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/solver/chain"
)

func (s *service) SolveChain(ctx context.Context, req *pb.SolveChainRequest) (*pb.SolveChainResponse, error) {
	return answer(ctx, s, req, func(ctx context.Context, req *pb.SolveChainRequest) (*pb.SolveChainResponse, error) {
		p, err := s.newChain(req, false)
		if err != nil {
			return nil, err
		}
		count(ctx, p)
		return solveChain(ctx, p)
	})
}

func (s *service) traceChain(ctx context.Context, req *pb.SolveChainRequest, out *batcher) (*pb.TraceSummary, error) {
	p, err := s.newChain(req, out.neighbors)
	if err != nil {
		return nil, within("chain", err)
	}
	count(ctx, p)
	err = p.Trace(ctx, func(e *chain.Event) error { return out.add(&e.Event, extras{chain: e.Chain}) })
	if err := out.finish(err); err != nil {
		return nil, err
	}
	res, err := solveChain(ctx, p)
	return &pb.TraceSummary{Result: &pb.TraceSummary_Chain{Chain: res}}, err
}

func (s *service) newChain(req *pb.SolveChainRequest, neighbors bool) (*chain.Puzzle, error) {
	if err := refuseZero("power", req.Power); err != nil {
		return nil, err
	}
	bombs := make([]chain.Bomb, len(req.GetBombs()))
	for i, b := range req.GetBombs() {
		bombs[i] = chain.Bomb{Cell: cellFrom(b.GetCell()), Power: int(b.GetPower())}
	}
	return chain.New(req.GetRows(), chain.Options{
		Power: int(req.GetPower()), Bombs: bombs, Triggers: cellsFrom(req.GetTriggers()),
		Details: req.GetDetails(), Neighbors: neighbors, Workers: s.workers(), Limits: s.limits,
	})
}

func solveChain(ctx context.Context, p *chain.Puzzle) (*pb.SolveChainResponse, error) {
	res, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	chains := make([]*pb.Chain, len(res.Chains))
	for i, c := range res.Chains {
		chains[i] = &pb.Chain{Trigger: cellMessage(c.Trigger), Size: int32(c.Size)}
	}
	return &pb.SolveChainResponse{
		Detonations: new(int32(res.Detonations)), Exploded: new(int32(res.Exploded)), Chains: chains,
	}, nil
}
