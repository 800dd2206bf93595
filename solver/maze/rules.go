package maze

import (
	"cmp"
	"math"
	"strings"

	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/check"
)

const (
	defaultTimer   = 6
	maxTerrainCost = 1000
	maxStepCost    = 1_000_000
)

// Rules are those of a game's level. The zero value is the judge problem's.
//
// A step costs the terrain that it enters times its straight or diagonal cost,
// and takes that much from the timer. A maze has costs if Terrain, StraightCost
// or DiagonalCost is set, and its escape is then a cheapest one.
type Rules struct {
	// Start and Exits replace those that are drawn, which become floor. The start's
	// cell keeps its terrain or reset. An exit keeps its terrain and is no reset.
	Start *grid.Cell
	Exits []grid.Cell

	Untimed  bool // no timer, so resets are floor; not beside a timer or TimeLeft
	TimeLeft int  // at the start, up to the timer; 0 means the whole timer

	Terrain      []Terrain
	Diagonals    Diagonals
	StraightCost int // up to 1,000,000; 0 means 1
	DiagonalCost int // likewise; 0 means StraightCost
}

// A Terrain is a kind of floor. Plain floor costs 1.
type Terrain struct {
	Symbol string // one printable ASCII character, in either case, that means nothing else
	Cost   int    // from 1 to 1000
}

// Diagonals say when a diagonal step is allowed.
type Diagonals int

// The rules for diagonal steps, by the two cells beside the step.
const (
	NoDiagonals Diagonals = iota
	NoCorners             // both must be open
	CutCorners            // one must be open
	Always                // neither need be
)

// setRules validates and applies all rules that do not depend on the grid.
func (p *Puzzle) setRules(r *Rules, timer int) error {
	if err := cmp.Or(checkTime(r, timer), checkSteps(r), checkTerrain(r.Terrain)); err != nil {
		return err
	}
	p.timer = min(cmp.Or(timer, defaultTimer), math.MaxInt32)
	p.timeLeft, p.untimed = min(cmp.Or(r.TimeLeft, p.timer), math.MaxInt32), r.Untimed
	p.terrain, p.diagonals = append(p.terrain, r.Terrain...), r.Diagonals
	p.straight = cmp.Or(r.StraightCost, 1)
	p.diagonal = cmp.Or(r.DiagonalCost, p.straight)
	p.hasCosts = len(r.Terrain) > 0 || r.StraightCost != 0 || r.DiagonalCost != 0
	return nil
}

func checkTime(r *Rules, timer int) error {
	switch {
	case r.Untimed && timer != 0:
		return check.Invalid("untimed", "cannot be set beside a timer")
	case r.Untimed && r.TimeLeft != 0:
		return check.Invalid("untimed", "cannot be set beside time_left")
	}
	timer = cmp.Or(timer, defaultTimer)
	if err := check.AtLeast("timer", timer, 1); err != nil {
		return err
	}
	if r.TimeLeft < 0 || r.TimeLeft > timer {
		return check.Invalid("time_left", "must be from 1 to the timer's %d, not %d", timer, r.TimeLeft)
	}
	return nil
}

func checkSteps(r *Rules) error {
	switch {
	case r.Diagonals < NoDiagonals || r.Diagonals > Always:
		return check.Invalid("diagonals", "unknown value %d", r.Diagonals)
	case r.DiagonalCost != 0 && r.Diagonals == NoDiagonals:
		return check.Invalid("diagonal_cost", "needs diagonals to be set")
	}
	return cmp.Or(
		check.Between("straight_cost", cmp.Or(r.StraightCost, 1), 1, maxStepCost),
		check.Between("diagonal_cost", cmp.Or(r.DiagonalCost, 1), 1, maxStepCost),
	)
}

// checkTerrain refuses a symbol that comes twice, which also bounds the list.
func checkTerrain(terrain []Terrain) error {
	seen := ""
	for i, t := range terrain {
		field, symbol := check.Item("terrain", i), strings.ToUpper(t.Symbol)
		switch {
		case len(t.Symbol) != 1 || symbol[0] <= ' ' || symbol[0] > '~':
			return check.Invalid(field+".symbol", "must be one printable ASCII character other than a space")
		case strings.ContainsAny(symbol, letterSymbols+",;"):
			return check.Invalid(field+".symbol", "%q is taken; a symbol is none of %s and no separator", t.Symbol, letterSymbols)
		case strings.Contains(seen, symbol):
			return check.Invalid(field+".symbol", "%q is named twice; letter case makes no difference", t.Symbol)
		}
		if err := check.Between(field+".cost", t.Cost, 1, maxTerrainCost); err != nil {
			return err
		}
		seen += symbol
	}
	return nil
}

// moveEnds turns the drawn start and exits into floor if the rules name others.
func (p *Puzzle) moveEnds(r *Rules) error {
	if r.Start != nil {
		pos, err := p.openCell("start", *r.Start)
		if err != nil {
			return err
		}
		p.replace(start, floor)
		p.start = pos
	}
	if len(r.Exits) > 0 {
		p.replace(exit, floor)
	}
	for i, c := range r.Exits {
		pos, err := p.openCell("", c)
		if err != nil { // name the exit only if need be
			_, err = p.openCell(check.Item("exits", i), c)
			return err
		}
		if isTerrain(p.cells[pos]) {
			p.cells[pos] |= exitOnTerrain
		} else if !isExit(p.cells[pos]) {
			p.cells[pos] = exit
		}
	}
	if p.cells[p.start] == floor {
		p.cells[p.start] = start
	}
	return nil
}

func (p *Puzzle) replace(kind, with byte) {
	for pos := range p.all(kind) {
		p.cells[pos] = with
	}
}

func (p *Puzzle) openCell(field string, c grid.Cell) (pos int, _ error) {
	if !p.contains(c) {
		return 0, check.Outside(field, c, p.height, p.width)
	}
	pos = p.pos(c.Row, c.Col)
	if p.cells[pos] == wall {
		return 0, check.Invalid(field, "row %d, column %d is a wall", c.Row, c.Col)
	}
	return pos, nil
}

// errCostTooHigh is for a cost or a timer that would have to be reported.
func errCostTooHigh(field string) error {
	return &grid.LimitError{Field: field, Limit: grid.LimitCost, Max: math.MaxInt32}
}
