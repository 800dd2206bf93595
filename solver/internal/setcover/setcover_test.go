package setcover

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
)

var ample = Effort{Relaxation: 200_000, Search: 100_000, Exact: 100_000_000}

// problemOf leaves out the elements that no set holds.
func problemOf(sets [][]int) *Problem {
	elements := slices.Sorted(maps.Keys(oracle.Holders(sets)))
	p := &Problem{Elements: len(elements)}
	for _, set := range sets {
		var runs []Run
		for _, element := range slices.Sorted(slices.Values(set)) {
			runs = Append(runs, int32(slices.Index(elements, element)))
		}
		p.Add(runs)
	}
	return p
}

// solve checks that the cover is one, and has no set to spare.
func solve(t gridtest.Fataler, sets [][]int, effort Effort) (count, bound int) {
	t.Helper()
	cover, bound, err := Solve(context.Background(), problemOf(sets), nil, effort)
	gridtest.Must(t, err)
	var picked [][]int
	for _, s := range cover {
		picked = append(picked, sets[s])
	}
	holders := oracle.Holders(picked)
	if len(holders) != len(oracle.Holders(sets)) || !slices.IsSorted(cover) {
		t.Fatalf("%v: %v is no cover in rising order", sets, cover)
	}
	for _, set := range picked {
		if !slices.ContainsFunc(set, func(element int) bool { return holders[element] == 1 }) {
			t.Fatalf("%v: %v can spare %v", sets, cover, set)
		}
	}
	return len(cover), bound
}

func TestSmallProblemsAreSolvedAndProven(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		set := rapid.SliceOfNDistinct(rapid.IntRange(0, 13), 1, 5, rapid.ID)
		sets := rapid.SliceOfN(set, 1, 24).Draw(t, "sets")
		fewest := oracle.FewestSets(sets)
		if count, bound := solve(t, sets, ample); count != fewest || bound != fewest {
			t.Fatalf("got %d and a bound of %d, want %d", count, bound, fewest)
		}
		// Each stage must also be right when it is cut short.
		steps := rapid.Int64Range(0, 1<<14)
		effort := Effort{steps.Draw(t, "relaxation"), steps.Draw(t, "search"), steps.Draw(t, "exact")}
		if _, bound := solve(t, sets, effort); bound > fewest {
			t.Fatalf("the bound is %d, but %d sets do", bound, fewest)
		}
	})
}

// edgesOfClique has a set for each corner of a complete graph, with its edges. Half
// of each set would do, but a cover needs all sets but one.
func edgesOfClique(corners int) [][]int {
	sets := make([][]int, corners)
	for a := range corners {
		for b := range a {
			sets[a], sets[b] = append(sets[a], a*corners+b), append(sets[b], a*corners+b)
		}
	}
	return sets
}

func TestExactSearchProvesWhatTheRelaxationCannot(t *testing.T) {
	sets := edgesOfClique(12)
	if count, bound := solve(t, sets, Effort{Relaxation: ample.Relaxation}); count != 11 || bound != 6 {
		t.Errorf("without it, got %d and a bound of %d", count, bound)
	}
	if count, bound := solve(t, sets, ample); count != 11 || bound != 11 {
		t.Errorf("with it, got %d and a bound of %d", count, bound)
	}
}

func TestSolveEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Solve(ctx, problemOf(edgesOfClique(60)), nil, Effort{1 << 60, 1 << 60, 1 << 60}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
