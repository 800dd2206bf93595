package maze

// Solve picks an engine for the escape, and one for the maps:
//
//	the judge problem                   levels.go, moves.go
//	untimed, even costs, no corners     jump.go
//	any other untimed maze              dijkstra.go
//	all else                            search.go, the general search

import (
	"context"
	"math"
	"slices"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

// An explorer enters the cells of a maze in rising order of cost.
type explorer interface {
	// explore calls enter for each cell when it is first entered, until enter
	// returns false. It may be called once.
	explore(ctx context.Context, enter func(pos int, cost int64) bool) error
	// movesTo returns a cheapest walk to a cell that has been entered.
	movesTo(ctx context.Context, pos int) ([]direction, error)
}

// A walk is a way from the start.
type walk struct {
	cost  int64
	steps int
	moves []direction // nil unless they were needed
}

// A solver holds what one call of Solve has found.
type solver struct {
	*Puzzle
	decided bool  // whether it is known if there is an escape
	escape  *walk // nil if there is none
	maps    Maps
}

func (s *solver) solve(ctx context.Context) (Result, error) {
	for _, step := range []func(context.Context) error{s.tryFastEngines, s.explore, s.findPath} {
		if err := step(ctx); err != nil {
			return Result{}, err
		}
	}
	res := Result{Outcome: Escaped, Steps: -1}
	cost := int64(-1)
	if s.escape != nil {
		res.Steps, cost = s.escape.steps, s.escape.cost
		if s.details && s.diagonals == NoDiagonals {
			res.Moves = spell(s.escape.moves)
		}
	} else {
		outcome, err := s.whyNoEscape(ctx)
		if err != nil {
			return Result{}, err
		}
		res.Outcome = outcome
	}
	if s.hasCosts {
		res.Cost = int(cost)
	}
	if s.path || s.reach || s.distances {
		res.Maps = &s.maps
	}
	return res, nil
}

func (s *solver) needsMoves() bool { return s.details || s.path || s.hasCosts }

// isPlain reports whether the timer alone sets the maze apart from the judge's.
func (p *Puzzle) isPlain() bool {
	return p.hasUnitSteps() && !p.untimed && p.timeLeft == p.timer && p.cells[p.start] == start
}

func (p *Puzzle) hasUnitSteps() bool { return !p.hasCosts && p.diagonals == NoDiagonals }

func (s *solver) tryFastEngines(ctx context.Context) (err error) {
	var escape *walk
	switch {
	case s.firstExit == 0:
		s.decided = true
	case isExit(s.cells[s.start]):
		escape, s.decided = new(walk), true
	case s.isPlain():
		escape, err = s.escapeByLevels(ctx, s.needsMoves())
		s.decided = true
	case s.canJump():
		escape, s.decided, err = s.escapeByJumps(ctx)
	}
	if err != nil {
		return err
	}
	return s.setEscape(escape)
}

func (s *solver) setEscape(escape *walk) error {
	if escape != nil && escape.cost > math.MaxInt32 {
		return errCostTooHigh("cost")
	}
	s.escape = escape
	return nil
}

func (p *Puzzle) newExplorer() explorer {
	if p.untimed {
		return p.newDijkstra()
	}
	return p.newSearch(p.timer, p.timeLeft)
}

// explore finds all that the fast engines have left open, in one search.
func (s *solver) explore(ctx context.Context) (err error) {
	reach := s.reach && !s.isPlain()
	if s.reach && !reach {
		s.maps.Reach, err = s.reachByLevels(ctx, s.escape != nil)
	}
	if err != nil || s.decided && !reach && !s.distances {
		return err
	}
	e := s.newExplorer()
	way, cost, err := s.enterCells(ctx, e, reach || s.distances)
	if err == nil && way != 0 {
		err = s.escapeTo(ctx, e, way, cost)
	}
	if err == nil && reach {
		s.maps.Reach, err = s.reachAfter(ctx, e, s.escape != nil)
	}
	return err
}

// enterCells fills the distances, and returns the first exit if that is needed.
func (s *solver) enterCells(ctx context.Context, e explorer, all bool) (way int, wayCost int64, err error) {
	var distances []int32
	if s.distances {
		distances = slices.Repeat([]int32{-1}, s.height*s.width)
		s.maps.Distances = distances
	}
	tooHigh := false
	err = e.explore(ctx, func(pos int, cost int64) bool {
		if way == 0 && !s.decided && isExit(s.cells[pos]) {
			way, wayCost = pos, cost
		}
		if distances == nil {
			return all || way == 0
		}
		c := s.cell(pos)
		distances[(c.Row-1)*s.width+c.Col-1] = int32(cost)
		tooHigh = cost > math.MaxInt32
		return !tooHigh
	})
	if tooHigh {
		err = errCostTooHigh("distances")
	}
	return way, wayCost, err
}

func (s *solver) escapeTo(ctx context.Context, e explorer, way int, cost int64) (err error) {
	escape := &walk{cost: cost, steps: int(cost)}
	if err := s.setEscape(escape); err != nil || !s.needsMoves() {
		return err
	}
	escape.moves, err = e.movesTo(ctx, way)
	escape.steps = len(escape.moves)
	return err
}

func (s *solver) findPath(ctx context.Context) (err error) {
	switch {
	case !s.path || s.firstExit == 0:
	case s.escape != nil:
		s.maps.Path, err = s.cellsAlong(s.escape.moves)
	default:
		var moves []direction
		moves, err = s.closestWalk(ctx)
		if err == nil {
			s.maps.ClosestPath, err = s.cellsAlong(moves)
		}
	}
	return err
}

// cellsAlong asks the budget for a path, which is mostly short but may be as long
// as the grid is large.
func (p *Puzzle) cellsAlong(moves []direction) ([]grid.Cell, error) {
	need := p.stated
	need.Solve += cellBytes * int64(len(moves))
	if err := check.Memory(p.budget, need); err != nil {
		return nil, err
	}
	c := p.cell(p.start)
	cells := append(make([]grid.Cell, 0, len(moves)+1), c)
	for _, d := range moves {
		c = grid.Cell{Row: c.Row + offsets[d].Row, Col: c.Col + offsets[d].Col}
		cells = append(cells, c)
	}
	return cells, nil
}

func (p *Puzzle) whyNoEscape(ctx context.Context) (Outcome, error) {
	var connected bool
	var err error
	switch {
	case p.untimed || p.firstExit == 0:
	case p.hasUnitSteps():
		connected, err = p.connected(ctx)
	default:
		_, connected, err = p.cheapestExit(ctx, p.newDijkstra())
	}
	if connected {
		return TimedOut, err
	}
	return WalledIn, err
}

// cheapestExit explores up to the first exit.
func (p *Puzzle) cheapestExit(ctx context.Context, e explorer) (cost int64, found bool, err error) {
	err = e.explore(ctx, func(pos int, at int64) bool {
		cost, found = at, isExit(p.cells[pos])
		return !found
	})
	return cost, found, err
}
