package maze

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// levelOf describes a maze whose ends are in its rules to the oracle.
func levelOf(rows []string, timer int, r Rules) oracle.Level {
	l := oracle.Level{
		Rows: rows, Start: *r.Start, Exits: r.Exits, Timer: timer, TimeLeft: cmp.Or(r.TimeLeft, timer), Terrain: map[byte]int{},
		Diagonals: r.Diagonals != NoDiagonals, OpenSides: map[Diagonals]int{NoCorners: 2, CutCorners: 1}[r.Diagonals],
		Straight: cmp.Or(r.StraightCost, 1), Diagonal: cmp.Or(r.DiagonalCost, r.StraightCost, 1),
		HasCosts: r.Terrain != nil || r.StraightCost != 0 || r.DiagonalCost != 0,
	}
	for _, t := range r.Terrain {
		l.Terrain[t.Symbol[0]] = t.Cost
	}
	return l
}

// agreeOnLevel checks every answer against the oracle, and every witness against
// the rules. A timer of 0 means none.
func agreeOnLevel(t gridtest.Fataler, rows []string, timer int, r Rules) {
	t.Helper()
	r.Untimed = timer == 0
	l := levelOf(rows, timer, r)
	want := l.Survey()
	opts := Options{Timer: timer, Rules: &r, Details: true, Path: true, Reach: true, Distances: true, Neighbors: true}
	all := solve(t, rows, opts)
	if !slices.Equal(all.Maps.Reach, want.Reach) || !slices.Equal(all.Maps.Distances, want.Distances) {
		t.Fatalf("%+v: got %+v, want %+v", l, all.Maps, want)
	}
	checkOutcome(t, l, want, all)
	checkWitness(t, l, want, all)
	events := l.Trace()
	gridtest.SameEvents(t, l, trace(t, rows, opts), events, true)
	if !l.HasCosts && !l.Diagonals && want.Cost >= 0 {
		e := events[len(events)-1]
		for _, c := range slices.Backward(all.Maps.Path) {
			if e.Cell != c {
				t.Fatalf("%+v: %v is not the first of the shortest escapes", l, all.Maps.Path)
			}
			e = events[max(e.Parent-1, 0)]
		}
	}
	checkMinTimer(t, l, mustNew(t, rows, opts))

	// Other engines take over when less is asked.
	if r.Exits != nil {
		bare, path := solve(t, rows, Options{Timer: timer, Rules: &r}), solve(t, rows, Options{Timer: timer, Rules: &r, Path: true})
		if bare != (Result{Outcome: all.Outcome, Steps: all.Steps, Cost: all.Cost}) || !slices.Equal(path.Maps.Path, all.Maps.Path) {
			t.Fatalf("%+v: got %+v and %+v, but with all maps %+v", l, bare, path.Maps, all)
		}
	}
}

func checkOutcome(t gridtest.Fataler, l oracle.Level, want oracle.Survey, got Result) {
	t.Helper()
	outcome, cost := Escaped, got.Steps
	if want.Cost < 0 {
		outcome = map[bool]Outcome{true: TimedOut, false: WalledIn}[l.Escapes(0)]
	}
	if l.HasCosts {
		cost = got.Cost
	}
	if got.Outcome != outcome || cost != want.Cost || got.Steps != len(got.Maps.Path)-1 || !l.HasCosts && got.Cost != 0 {
		t.Fatalf("%+v: got %+v, want outcome %d and cost %d", l, got, outcome, want.Cost)
	}
}

func checkWitness(t gridtest.Fataler, l oracle.Level, want oracle.Survey, got Result) {
	t.Helper()
	path, closest := got.Maps.Path, got.Maps.ClosestPath
	var valid bool
	switch {
	case want.Cost >= 0:
		valid = closest == nil && l.Walk(path) == want.Cost && slices.Contains(l.Exits, path[len(path)-1])
	case l.Exits == nil:
		valid = closest == nil
	default:
		cost := want.Distances[(want.Closest.Row-1)*len(l.Rows[0])+want.Closest.Col-1]
		valid = l.Walk(closest) == int(cost) && closest[len(closest)-1] == want.Closest
	}
	moves := ""
	for i := 1; i < len(path) && !l.Diagonals; i++ {
		moves += map[int]string{-2: "U", 2: "D", -1: "L", 1: "R"}[2*(path[i].Row-path[i-1].Row)+path[i].Col-path[i-1].Col]
	}
	if !valid || got.Moves != moves {
		t.Fatalf("%+v: got %+v with %+v, want %+v", l, got, got.Maps, want)
	}
}

func checkMinTimer(t gridtest.Fataler, l oracle.Level, p *Puzzle) {
	t.Helper()
	timer, err := p.MinTimer(context.Background())
	gridtest.Must(t, err)
	if (timer > 0) != l.Escapes(0) || timer > 0 && !l.Escapes(timer) || timer > 1 && l.Escapes(timer-1) {
		t.Fatalf("%+v: the smallest timer is not %d", l, timer)
	}
}

func TestEveryTinyLevel(t *testing.T) {
	mud := []Terrain{{Symbol: "~", Cost: 2}}
	variant := 0
	for rows := range gridtest.Tiny(".#R~", 6) {
		open := slices.Concat(oracle.Find(rows, '.'), oracle.Find(rows, 'R'), oracle.Find(rows, '~'))
		if open == nil {
			continue
		}
		for _, timer := range []int{0, 3} {
			variant++ // each grid gets other ends and rules, or there would be millions
			r := Rules{Start: &open[variant%len(open)], Exits: []grid.Cell{open[variant/7%len(open)]}, Diagonals: Diagonals(variant / 2 % 4)}
			r.TimeLeft = min(timer, variant/8%4)
			if strings.Contains(strings.Join(rows, ""), "~") {
				r.Terrain = mud
			}
			agreeOnLevel(t, rows, timer, r)
		}
	}
}

func drawLevel(t *rapid.T) (rows []string, timer int, r Rules) {
	symbols := "#R"
	if rapid.Bool().Draw(t, "terrain") {
		symbols += "~7"
		r.Terrain = []Terrain{{"~", rapid.IntRange(1, 3).Draw(t, "mud")}, {"7", 7}}
	}
	var shares []mapgen.Share
	for _, symbol := range []byte(symbols) {
		shares = append(shares, mapgen.Share{Symbol: symbol, Fraction: rapid.SampledFrom([]float64{0.2, 0.1, 0.3, 0}).Draw(t, "share")})
	}
	height, width := rapid.IntRange(1, 18).Draw(t, "height"), rapid.IntRange(1, 10).Draw(t, "width")
	rows = mapgen.Scatter(rapid.Uint64().Draw(t, "seed"), height, width, shares...)
	rows[0] = "." + rows[0][1:]
	open := rapid.SampledFrom(slices.Concat(oracle.Find(rows, 'R'), oracle.Find(rows, '.'), oracle.Find(rows, '~')))
	r.Start = new(open.Draw(t, "start"))
	for range rapid.SampledFrom([]int{1, 1, 1, 3, 0}).Draw(t, "exits") {
		r.Exits = append(r.Exits, open.Draw(t, "exit"))
	}
	r.Diagonals = rapid.SampledFrom([]Diagonals{NoDiagonals, NoDiagonals, NoCorners, CutCorners, Always}).Draw(t, "diagonals")
	r.StraightCost = rapid.SampledFrom([]int{0, 0, 1, 2}).Draw(t, "straight")
	if r.Diagonals != NoDiagonals {
		r.DiagonalCost = rapid.SampledFrom([]int{0, 1, 3, 5}).Draw(t, "diagonal")
	}
	timer = rapid.SampledFrom([]int{0, 4, 6, 9, 15}).Draw(t, "timer")
	if rapid.Bool().Draw(t, "midGame") {
		r.TimeLeft = rapid.IntRange(0, timer).Draw(t, "timeLeft")
	}
	return rows, timer, r
}

func TestRandomLevels(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		for range 5 {
			rows, timer, r := drawLevel(t)
			agreeOnLevel(t, rows, timer, r)
		}
	})
}

func TestReachAtEveryMarkWidth(t *testing.T) {
	for _, timer := range []int{255, 256, 65535, 65536} {
		// The dead end on the left is as deep as the timer, and a third of it lies on a way out.
		rows := []string{strings.Repeat(".", timer+5) + "S" + strings.Repeat(".", timer/3) + "E."}
		safe := (timer - 2 - timer/3) / 2
		want := strings.Repeat(".", 6) + strings.Repeat("!", timer-1-safe) + strings.Repeat("+", safe+timer/3+2) + "."
		if got := solve(t, rows, Options{Timer: timer, Reach: true}).Maps.Reach[0]; got != want {
			t.Errorf("timer %d: %d cells are + and %d are !", timer, strings.Count(got, "+"), strings.Count(got, "!"))
		}
	}
}

func TestJumpsFindACheapestEscape(t *testing.T) {
	decided := 0
	gridtest.Property(t, func(t *rapid.T) {
		seed, side := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]int{20, 62, 63, 70, 130}).Draw(t, "side")
		rows := rapid.SampledFrom([][]string{
			mapgen.Rooms(seed, side), mapgen.Caves(seed, side), mapgen.Scatter(seed, side, 15, mapgen.Share{Symbol: '#', Fraction: 0.1}),
		}).Draw(t, "map")
		open := oracle.Find(rows, '.')
		if len(open) < 2 {
			t.Skip("all walls")
		}
		costs := rapid.SampledFrom([][2]int{{2378, 3363}, {1, 1}, {1, 2}, {2, 3}}).Draw(t, "costs")
		ends := mapgen.Cells(seed, rows, '.', min(len(open), 7))
		r := Rules{Start: &ends[0], Untimed: true, Diagonals: NoCorners, StraightCost: costs[0], DiagonalCost: costs[1]}
		distances := levelOf(rows, 0, r).Survey().Distances
		for _, exit := range ends[1:] {
			r.Exits = []grid.Cell{exit}
			p, want := mustNew(t, rows, Options{Rules: &r, Path: true}), int(distances[(exit.Row-1)*len(rows[0])+exit.Col-1])
			res, err := p.Solve(context.Background())
			gridtest.Must(t, err)
			if res.Cost != want || want >= 0 && (levelOf(rows, 0, r).Walk(res.Maps.Path) != want || res.Maps.Path[res.Steps] != exit) {
				t.Fatalf("to %v: got %+v with %+v, want %d", exit, res, res.Maps, want)
			}
			if _, sure, _ := p.escapeByJumps(context.Background()); sure {
				decided++
			}
		}
	})
	if decided < 300 {
		t.Errorf("jumps decided only %d escapes", decided)
	}
}

func TestNamedEndsReplaceTheDrawnOnes(t *testing.T) {
	r := Rules{Start: &grid.Cell{Row: 1, Col: 3}, Exits: []grid.Cell{{Row: 1, Col: 7}}, Terrain: []Terrain{{"m", 4}}}
	rows := []string{"S S . E m R M"}
	res := solve(t, rows, Options{Timer: 7, Rules: &r, Details: true})
	if got := mustNew(t, rows, Options{Rules: &r}).Rows()[0]; got != "..S.MRE" || res != (Result{Outcome: Escaped, Steps: 4, Cost: 10, Moves: "RRRR"}) {
		t.Errorf("got %q and %+v", got, res)
	}
}

func TestOnlyACostThatIsReportedMustFit(t *testing.T) {
	dear := Rules{Untimed: true, Terrain: []Terrain{{"~", 1000}}, StraightCost: 1_000_000}
	for _, tt := range []struct {
		name, row string
		opts      Options
		wantField string
	}{
		{name: "just fits", row: "S~~" + strings.Repeat(".", 146) + "E"},
		{name: "the escape", row: "S~~" + strings.Repeat(".", 147) + "E", wantField: "cost"},
		{name: "a far corner", row: "ES~~~"},
		{name: "its distance", row: "ES~~~", opts: Options{Distances: true}, wantField: "distances"},
		{name: "the closest path", row: "S~~~~~#E", opts: Options{Path: true, Reach: true}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.opts.Rules = &dear
			_, err := mustNew(t, []string{tt.row}, tt.opts).Solve(t.Context())
			if e, over := errors.AsType[*grid.LimitError](err); over != (tt.wantField != "") || over && e.Field != tt.wantField {
				t.Errorf("got %v", err)
			}
		})
	}
}
