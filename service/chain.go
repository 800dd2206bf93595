package service

import (
	"context"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/chain"
)

func (s *service) SolveChain(ctx context.Context, req *pb.SolveChainRequest) (*pb.SolveChainResponse, error) {
	result, err := solve(ctx, s, req, newChain)
	return result.GetChain(), err
}

type chainPuzzle struct {
	*chain.Puzzle
	req *pb.SolveChainRequest
}

func newChain(j *job, req *pb.SolveChainRequest) (puzzle, error) {
	if err := refuseZero("power", req.Power); err != nil {
		return nil, err
	}
	bombs := make([]chain.Bomb, len(req.GetBombs()))
	for i, b := range req.GetBombs() {
		bombs[i] = chain.Bomb{Cell: cellFrom(b.GetCell()), Power: int(b.GetPower())}
	}
	p, err := chain.New(req.GetRows(), chain.Options{
		Power: int(req.GetPower()), Bombs: bombs, Triggers: cellsFrom(req.GetTriggers()), Details: req.GetDetails(),
		Neighbors: j.neighbors, NeighborsAfter: j.neighborsAfter, Workers: j.work.Workers(), Limits: j.limits, Budget: j,
		Grid: packedFrom(req.GetGrid()),
	})
	return chainPuzzle{p, req}, err
}

func (p chainPuzzle) solve(j *job) (*pb.TraceSummary, error) {
	res, err := p.Solve(j.work)
	if err != nil {
		return nil, err
	}
	chains := make([]*pb.Chain, len(res.Chains))
	for i, c := range res.Chains {
		chains[i] = &pb.Chain{Trigger: cellMessage(c.Trigger), Size: int32(c.Size)}
	}
	return &pb.TraceSummary{Result: &pb.TraceSummary_Chain{Chain: &pb.SolveChainResponse{
		Detonations: new(int32(res.Detonations)), Exploded: new(int32(res.Exploded)), Chains: chains,
	}}}, nil
}

func (p chainPuzzle) trace(ctx context.Context, out *batcher) error {
	return p.Trace(ctx, func(e *chain.Event) error { return out.add(&e.Event, extras{Chain: int32(e.Chain)}) })
}

func (p chainPuzzle) header() *pb.TraceHeader { return header.Chain(p.req) }

func (p chainPuzzle) responseBytes() int64 {
	const mostChains = 300_000
	if !p.req.GetDetails() {
		return 0
	}
	height, width := p.Size()
	return 2 * cellBytes * int64(min(height*width, mostChains))
}

func (p chainPuzzle) mostEvents() int64 { return cellCount(p) }

func (p chainPuzzle) mostNeighbors() int {
	height, width := p.Size()
	if len(p.req.GetBombs()) > 0 {
		return height + width
	}
	return min(4*p.Power(), height+width)
}
