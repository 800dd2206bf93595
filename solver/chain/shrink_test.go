package chain

import (
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
)

func TestShrinkingToTheEndCountsEveryTinyGrid(t *testing.T) {
	for rows := range gridtest.Tiny(".*", 10) {
		p, vanished := mustNew(t, rows, Options{}), 0
		for bombs := p.bombs; bombs.Count() > 0; {
			next := p.layout.NewPlane()
			vanished += p.shrink(next, bombs)
			bombs = next
		}
		o, want := naive(rows, Options{Power: 1}), 0
		for _, e := range o.Trace(o.Triggers()) {
			want = e.Value
		}
		if vanished != want {
			t.Fatalf("%q: %d groups vanish, want %d", rows, vanished, want)
		}
	}
}

func TestShrinkingAgreesWithRuns(t *testing.T) {
	for seed := range uint64(200) {
		rows := mapgen.Scatter(seed, 200, 60+int(seed), mapgen.Share{Symbol: '*', Fraction: float64(seed%20) / 19})
		p := mustNew(t, rows, Options{})
		got, err := p.solveByShrinking(t.Context())
		want, _ := p.solveByRuns(t.Context())
		if err != nil || got.Detonations != want.Detonations || got.Exploded != want.Exploded {
			t.Fatalf("seed %d: got %+v, %v; want %+v", seed, got, err, want)
		}
	}
}
