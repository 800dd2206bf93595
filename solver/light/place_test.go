package light

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// place returns a placement after feeding it back to Solve: nothing may be dark
// with all of it, and something must be without any one source.
func place(t gridtest.Fataler, rows []string, opts Options, kind PlaceOptions) Placement {
	t.Helper()
	res, err := mustNew(t, rows, opts).Place(context.Background(), kind)
	gridtest.Must(t, err)
	darkWithout := func(skip int) int {
		with := opts
		with.Torches, with.Lamps = slices.Clone(opts.Torches), slices.Clone(opts.Lamps)
		for i, c := range res.Cells {
			if i != skip && kind.Radius == 0 {
				with.Torches = append(with.Torches, c)
			} else if i != skip {
				with.Lamps = append(with.Lamps, Lamp{Cell: c, Shape: kind.Shape, Radius: kind.Radius})
			}
		}
		return solve(t, rows, with).Dark
	}
	if dark := darkWithout(-1); dark > 0 {
		t.Fatalf("%q %+v: %d cells stay dark", rows, kind, dark)
	}
	for i, c := range res.Cells {
		if darkWithout(i) == 0 {
			t.Fatalf("%q %+v: %v can be spared", rows, kind, c)
		}
	}
	inOrder := slices.IsSortedFunc(res.Cells, func(a, b grid.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	if !inOrder || res.LowerBound > len(res.Cells) {
		t.Fatalf("%q %+v: %+v", rows, kind, res)
	}
	return res
}

func TestPlacementsAreCompleteAndLean(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		rows, opts := drawFloor(t, 3)
		kind := PlaceOptions{Radius: radii.Draw(t, "new radius")}
		if kind.Radius > 0 {
			kind.Shape = shapes.Draw(t, "new shape")
		}
		place(t, rows, opts, kind)
	})
}

func TestTinyPlacementsEqualBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		height := 2 + int(seed%3)
		rows := mapgen.Scatter(seed, height, 20/height, mapgen.Share{Symbol: '#', Fraction: 0.25}, mapgen.Share{Symbol: 'T', Fraction: 0.02})
		kind := PlaceOptions{Shape: Shape(seed / 3 % 2), Radius: 1 + int(seed/6%4)/3}
		fewest := naive(rows, Options{}).Fewest(oracle.Source{Square: kind.Shape == Square, Radius: kind.Radius})
		if res := place(t, rows, Options{}, kind); len(res.Cells) != fewest || res.LowerBound != fewest {
			t.Fatalf("%q %+v: %+v, want %d cells", rows, kind, res, fewest)
		}
	}
}

func TestOpenSquaresReachTheDominationNumbers(t *testing.T) {
	// OEIS A104519.
	for i, fewest := range []int{1, 2, 3, 4, 7, 10, 12, 16, 20, 24, 29, 35, 40, 47, 53, 60} {
		if got := len(place(t, nil, Options{Height: i + 1, Width: i + 1}, PlaceOptions{Radius: 1}).Cells); got != fewest {
			t.Errorf("%d x %d: %d sources, want %d", i+1, i+1, got, fewest)
		}
	}
}

func TestPlacementIsRepeatableAndBeatsGreedy(t *testing.T) {
	rows, opts := mapgen.Caves(1, 60), Options{Ruleset: Minecraft117}
	first, second := place(t, rows, opts, PlaceOptions{}), place(t, rows, opts, PlaceOptions{})
	if !reflect.DeepEqual(first, second) {
		t.Errorf("%v, then %v", first, second)
	}
	if greedy := naive(rows, opts).Greedy(oracle.Source{Radius: 6}); 10*len(first.Cells) > 9*greedy {
		t.Errorf("%d sources; greedy needs %d", len(first.Cells), greedy)
	}
	if 100*len(first.Cells) > 107*first.LowerBound {
		t.Errorf("%d sources, but the bound is only %d", len(first.Cells), first.LowerBound)
	}
}

func TestTilingsAreFoundAndProven(t *testing.T) {
	for _, c := range []struct {
		height, width int
		kind          PlaceOptions
		fewest        int
	}{
		{20, 20, PlaceOptions{Shape: Square, Radius: 2}, 16},
		{101, 67, PlaceOptions{Shape: Square, Radius: 3}, 150},
		{11, 21, PlaceOptions{Radius: 13}, 2},
		{1, 700, PlaceOptions{Radius: 3}, 100},
		{700, 1, PlaceOptions{Radius: 3}, 100},
		{301, 301, PlaceOptions{Radius: 300}, 1},
		{300, 300, PlaceOptions{Radius: 1 << 24}, 1},
	} {
		if res := place(t, nil, Options{Height: c.height, Width: c.width}, c.kind); len(res.Cells) != c.fewest || res.LowerBound != c.fewest {
			t.Errorf("%+v: %d sources, bound %d", c, len(res.Cells), res.LowerBound)
		}
	}
}
