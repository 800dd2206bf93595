package light

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/internal/bitgrid"
)

func mustNew(t gridtest.Fataler, rows []string, opts Options) *Puzzle {
	t.Helper()
	p, err := New(rows, opts)
	gridtest.Must(t, err)
	return p
}

func solve(t gridtest.Fataler, rows []string, opts Options) Result {
	t.Helper()
	res, err := mustNew(t, rows, opts).Solve(context.Background())
	gridtest.Must(t, err)
	return res
}

func naive(rows []string, opts Options) oracle.Light {
	var o oracle.Light
	for _, row := range rows {
		o.Rows = append(o.Rows, strings.NewReplacer("T", ".", "G", ".").Replace(row))
	}
	for _, c := range append(oracle.Find(rows, 'T'), opts.Torches...) {
		o.Sources = append(o.Sources, oracle.Source{Cell: c, Radius: []int{2, 6, 13}[opts.Ruleset]})
	}
	for _, c := range append(oracle.Find(rows, 'G'), opts.Glowstones...) {
		o.Sources = append(o.Sources, oracle.Source{Cell: c, Radius: []int{2, 7, 14}[opts.Ruleset], Square: opts.Ruleset == Classic})
	}
	for _, l := range opts.Lamps {
		o.Sources = append(o.Sources, oracle.Source{Cell: l.Cell, Radius: l.Radius, Square: l.Shape == Square})
	}
	return o
}

// agree checks Solve, each engine that applies and Trace against the oracle.
func agree(t gridtest.Fataler, rows []string, opts Options) {
	t.Helper()
	o := naive(rows, opts)
	want, events := Result{Rows: o.Lit()}, o.Trace()
	want.Dark, want.Lit = len(oracle.Find(want.Rows, '.')), len(oracle.Find(want.Rows, '+'))

	p := mustNew(t, rows, opts)
	engines := map[string]engine{"sweep": (*Puzzle).sweep, "flood": (*Puzzle).flood}
	if len(oracle.Find(rows, '#'))+len(p.sources[Diamond].layers)+len(p.sources[Square].layers) == 0 {
		engines["stamp"] = (*Puzzle).stamp
	}
	for name, engine := range engines {
		lit := p.layout.NewPlane()
		for _, s := range p.sources {
			if !s.empty() {
				more, err := engine(p, context.Background(), s)
				gridtest.Must(t, err)
				addTo(lit, more)
			}
		}
		if got := p.layout.Draw('#', bitgrid.Ink{Plane: p.open, Symbol: '.'}, bitgrid.Ink{Plane: lit, Symbol: '+'}); !slices.Equal(got, want.Rows) {
			t.Fatalf("%+v: %s lights %q, want %q", o, name, got, want.Rows)
		}
	}
	if got, err := p.countBySweeps(context.Background()); err != nil || got.Lit != want.Lit {
		t.Fatalf("%+v: sweeps count %+v, %v; want %d lit", o, got, err, want.Lit)
	}
	for _, extras := range []bool{true, false} {
		if opts.Details, opts.Neighbors = extras, extras; !extras {
			want.Rows = nil
		}
		if got := solve(t, rows, opts); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v: got %+v, want %+v", o, got, want)
		}
		var got []oracle.Event
		gridtest.Must(t, mustNew(t, rows, opts).Trace(context.Background(), func(e *Event) error {
			got = append(got, oracle.Event{Event: e.Event, Value: e.Level, Square: e.Shape == Square})
			got[len(got)-1].Neighbors = slices.Clone(e.Neighbors)
			return nil
		}))
		gridtest.SameEvents(t, o, got, events, extras)
	}
}

func TestEveryTinyGrid(t *testing.T) {
	for rows := range gridtest.Tiny(".#TG", 6) {
		agree(t, rows, Options{})
	}
	for rows := range gridtest.Tiny(".#", 9) {
		for _, c := range oracle.Find(rows, '.') {
			agree(t, rows, Options{Lamps: []Lamp{{Cell: c, Shape: Square, Radius: 1 + c.Row%2}}})
		}
	}
}

// These floors are several bands high, so light has to cross from one to the next.
func TestSweepsAgreeAcrossBands(t *testing.T) {
	for seed := range uint64(12) {
		rows := mapgen.Scatter(seed, 250, 4000, mapgen.Share{Symbol: '#', Fraction: 0.2 * float64(seed%2)},
			mapgen.Share{Symbol: 'T', Fraction: []float64{0.0005, 0.01}[seed/2%2]}, mapgen.Share{Symbol: 'G', Fraction: 0.005})
		p := mustNew(t, rows, Options{Ruleset: Ruleset(seed % 3), Lamps: []Lamp{{Cell: mapgen.Cells(seed, rows, '.', 1)[0], Radius: 5}}})
		lit := p.layout.NewPlane()
		for _, s := range p.sources {
			flooded, _ := p.flood(t.Context(), s)
			if swept, err := p.sweep(t.Context(), s); err != nil || !slices.Equal(swept, flooded) {
				t.Fatalf("seed %d: the sweep and the flood differ: %v", seed, err)
			}
			addTo(lit, flooded)
		}
		if got, err := p.countBySweeps(t.Context()); err != nil || got.Lit != lit.Count() {
			t.Errorf("seed %d: got %+v, %v; want %d lit", seed, got, err, lit.Count())
		}
	}
}

var (
	shapes = rapid.SampledFrom([]Shape{Diamond, Square})
	radii  = rapid.OneOf(rapid.IntRange(0, 7), rapid.IntRange(12, 14), rapid.IntRange(60, 140))
)

func drawFloor(t *rapid.T, maxHeight int) ([]string, Options) {
	rows := gridtest.Rows(t, maxHeight, "#")
	opts := Options{Ruleset: rapid.SampledFrom([]Ruleset{Classic, Minecraft117, Minecraft118}).Draw(t, "ruleset")}
	floor := oracle.Find(rows, '.')
	if len(floor) == 0 {
		return rows, opts
	}
	cells := rapid.SliceOfN(rapid.SampledFrom(floor), 0, 4)
	for i, c := range cells.Draw(t, "in the rows") {
		rows[c.Row-1] = rows[c.Row-1][:c.Col-1] + "TG"[i%2:i%2+1] + rows[c.Row-1][c.Col:]
	}
	opts.Torches, opts.Glowstones = cells.Draw(t, "torches"), cells.Draw(t, "glowstones")
	for _, c := range cells.Draw(t, "lamps") {
		opts.Lamps = append(opts.Lamps, Lamp{Cell: c, Shape: shapes.Draw(t, "shape"), Radius: radii.Draw(t, "radius")})
	}
	return rows, opts
}

func TestRandomFloors(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		rows, opts := drawFloor(t, 16)
		agree(t, rows, opts)
	})
}

func TestCrowdedFloors(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) { agree(t, gridtest.Rows(t, 8, "#TG"), Options{}) })
}

func TestTallFloors(t *testing.T) {
	for ruleset := range Minecraft118 + 1 {
		rows := mapgen.Scatter(3, 2500, 70, mapgen.Share{Symbol: '#', Fraction: 0.2},
			mapgen.Share{Symbol: 'T', Fraction: 0.002}, mapgen.Share{Symbol: 'G', Fraction: 0.002})
		agree(t, rows, Options{Ruleset: ruleset})
	}
}

func TestALampAnywhereOnAnOpenFloor(t *testing.T) {
	for _, width := range []int{63, 64, 70, 129} {
		rows := mapgen.Scatter(0, 7, width)
		for _, c := range oracle.Find(rows, '.') {
			agree(t, rows, Options{Lamps: []Lamp{{Cell: c, Shape: Shape(width % 2), Radius: 2 + c.Row%2}}})
		}
	}
	for radius := 29; radius <= 33; radius++ { // the widest that fit in a word
		agree(t, mapgen.Scatter(0, 70, 130), Options{Lamps: []Lamp{{Cell: grid.Cell{Row: 35, Col: 32}, Radius: radius}, {Cell: grid.Cell{Row: 35, Col: 97}, Radius: radius}}})
	}
}

func TestAnOpenFloorEqualsItsRows(t *testing.T) {
	for _, width := range []int{1, 63, 64, 65, 128} {
		opts := Options{Height: 3, Width: width, Torches: []grid.Cell{{Row: 1, Col: width}}, Details: true}
		if got, want := solve(t, nil, opts), solve(t, mapgen.Scatter(0, 3, width), opts); !reflect.DeepEqual(got, want) {
			t.Errorf("width %d: got %+v, want %+v", width, got, want)
		}
	}
}

func TestMemoryFollowsTheCells(t *testing.T) {
	const side = 1000
	rows := mapgen.Scatter(1, side, side, mapgen.Share{Symbol: '#', Fraction: 0.2},
		mapgen.Share{Symbol: 'T', Fraction: 0.3}, mapgen.Share{Symbol: 'G', Fraction: 0.3})
	for _, radius := range []int{1, 20, 1 << 24} {
		cells := mapgen.Cells(1, rows, '.', 2)
		opts := Options{Lamps: []Lamp{{Cell: cells[0], Radius: radius}, {Cell: cells[1], Shape: Square, Radius: radius}}}
		if used := gridtest.Allocated(func() { solve(t, rows, opts) }); used > 4*side*side {
			t.Errorf("radius %d: %d bytes", radius, used)
		}
	}
}

func TestAnEndedContextStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := mustNew(t, []string{"T....."}, Options{})
	_, solveErr := p.Solve(ctx)
	_, placeErr := p.Place(ctx, PlaceOptions{})
	for i, err := range []error{solveErr, placeErr, p.Trace(ctx, func(*Event) error { return nil })} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, side := range []int{1000, 4096} {
		for _, sources := range []float64{1e3, 1e5} {
			for _, ruleset := range []Ruleset{Classic, Minecraft118} {
				b.Run(fmt.Sprintf("side=%d/torches=%v/ruleset=%d", side, sources, ruleset), func(b *testing.B) {
					rows := mapgen.Scatter(1, side, side, mapgen.Share{Symbol: 'T', Fraction: sources / float64(side*side)})
					p := mustNew(b, rows, Options{Ruleset: ruleset})
					for b.Loop() {
						_, err := p.Solve(b.Context())
						gridtest.Must(b, err)
					}
				})
			}
		}
	}
}
