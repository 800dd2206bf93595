package build

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

// place checks a placement against the rules. It also returns what a torch would
// light from each place where one may go.
func place(t gridtest.Fataler, b mapgen.Build, opts Options, rules PlaceOptions) (Placement, [][]int) {
	t.Helper()
	o, blocks := oracle.Build{Layers: b, SafeLevel: cmp.Or(opts.SafeLevel, 1)}, blocksOf(b)
	outside := func(p oracle.Point) bool { return !holds(*cmp.Or(opts.Area, &blocks.Box), p) }
	allowed := func(p oracle.Point) []string {
		return slices.DeleteFunc(o.Torches(p), func(torch string) bool {
			standing := torch == "minecraft:torch"
			return outside(p) || rules.Mount == Floor && !standing || rules.Mount == Wall && standing ||
				slices.ContainsFunc(rules.Forbidden, func(box Box) bool { return holds(box, p) })
		})
	}
	dark := slices.DeleteFunc(o.Dark(), outside)
	places := slices.DeleteFunc(o.Points(), func(p oracle.Point) bool { return len(allowed(p)) == 0 })
	reaches := o.Reaches(places, dark)

	p, err := New(blocks, opts)
	gridtest.Must(t, err)
	got, err := p.Place(context.Background(), rules)
	gridtest.Must(t, err)
	var picked [][]int
	last := -1
	for _, torch := range got.Torches {
		i := slices.IndexFunc(places, func(p oracle.Point) bool { return positionOf(p) == torch.Position })
		if i <= last || !slices.Contains(allowed(places[i]), torch.Block) {
			t.Fatalf("%q: %+v is out of order or cannot be there", b, torch)
		}
		picked, last = append(picked, reaches[i]), i
	}
	holders := oracle.Holders(picked)
	if len(holders) != len(oracle.Holders(reaches)) || got.DarkSpots != len(dark)-len(holders) {
		t.Fatalf("%q: %+v lights %d of %d dark spots", b, got, len(holders), len(dark))
	}
	for i, reach := range picked {
		if !slices.ContainsFunc(reach, func(spot int) bool { return holders[spot] == 1 }) {
			t.Fatalf("%q: %+v can be spared", b, got.Torches[i])
		}
	}
	return got, reaches
}

func TestSmallPlacementsAreTheSmallest(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		b := anyBuild(t, 6, 5, 4)
		opts := Options{SafeLevel: rapid.SampledFrom([]int{0, 8, 11, 12, 13, 14, 15}).Draw(t, "safe")}
		rules := PlaceOptions{Mount: Mount(rapid.IntRange(0, 2).Draw(t, "mount"))}
		if rapid.Bool().Draw(t, "area") {
			opts.Area = new(anyBox(t, b))
		}
		for range rapid.IntRange(0, 1).Draw(t, "forbidden") {
			rules.Forbidden = append(rules.Forbidden, anyBox(t, b))
		}
		got, reaches := place(t, b, opts, rules)
		if fewest := oracle.FewestSets(reaches); len(got.Torches) != fewest || got.LowerBound != fewest {
			t.Fatalf("%q: got %+v, want %d torches", b, got, fewest)
		}
	})
}

func TestAHouseGetsFewerTorchesThanGreedyAndTheSameEachTime(t *testing.T) {
	house, opts := mapgen.House(1, 15, 13, 2), Options{SafeLevel: 8}
	first, reaches := place(t, house, opts, PlaceOptions{})
	if greedy := oracle.GreedySets(reaches); len(first.Torches) >= greedy || first.DarkSpots != 0 {
		t.Errorf("got %+v; greedy needs %d", first, greedy)
	}
	if second, _ := place(t, house, opts, PlaceOptions{}); !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestBadPlacementsAreRefusedByField(t *testing.T) {
	p, err := New(blocksOf(mapgen.Build{{"##"}, {".."}}), Options{Limits: grid.Limits{PlaceCells: 3}})
	gridtest.Must(t, err)
	for field, opts := range map[string]PlaceOptions{"mount": {Mount: 3}, "forbidden[1]": {Forbidden: []Box{{}, {Min: Position{X: 1}}}}} {
		_, err = p.Place(t.Context(), opts)
		if e, ok := errors.AsType[*grid.InputError](err); !ok || e.Field != field {
			t.Errorf("%s: got %v", field, err)
		}
	}
	_, err = p.Place(t.Context(), PlaceOptions{})
	if e, ok := errors.AsType[*grid.LimitError](err); !ok || e.Limit != grid.LimitPlaceCells {
		t.Errorf("over the limit: got %v", err)
	}
}
