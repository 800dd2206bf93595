// Package gridtest has what the tests of several packages share.
package gridtest

import (
	"flag"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Property checks a property on random inputs. They are the same on every run
// unless -rapid.seed picks others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Tiny yields every grid over the symbols that has at most the given cells.
func Tiny(symbols string, cells int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var grow func(flat string) bool
		grow = func(flat string) bool {
			for width := 1; width <= len(flat); width++ {
				if len(flat)%width != 0 {
					continue
				}
				var rows []string
				for at := 0; at < len(flat); at += width {
					rows = append(rows, flat[at:at+width])
				}
				if !yield(rows) {
					return false
				}
			}
			for i := 0; i < len(symbols) && len(flat) < cells; i++ {
				if !grow(flat + symbols[i:i+1]) {
					return false
				}
			}
			return true
		}
		grow("")
	}
}

// Rows draws a floor with some of each symbol on it. Its width is small or near
// a multiple of 64, where words end.
func Rows(t *rapid.T, maxHeight int, symbols string) []string {
	height := rapid.IntRange(1, maxHeight).Draw(t, "height")
	width := rapid.OneOf(rapid.IntRange(1, 16), rapid.IntRange(62, 66), rapid.IntRange(126, 130)).Draw(t, "width")
	shares := make([]mapgen.Share, len(symbols))
	for i := range shares {
		fraction := rapid.SampledFrom([]float64{0.15, 0.3, 0.02, 0, 0.6}).Draw(t, symbols[i:i+1])
		shares[i] = mapgen.Share{Symbol: symbols[i], Fraction: fraction}
	}
	return mapgen.Scatter(rapid.Uint64().Draw(t, "seed"), height, width, shares...)
}

// Fataler is what [testing.T] and [rapid.T] have in common.
type Fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must fails the test on an error.
func Must(t Fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// SameEvents compares a trace with the oracle's. Without neighbors, it wants none.
func SameEvents(t Fataler, puzzle any, got, want []oracle.Event, neighbors bool) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		g, w := got[i], want[i]
		if !neighbors {
			w.Neighbors = nil
		}
		if g.Sequence != w.Sequence || g.Cell != w.Cell || g.Layer != w.Layer || g.Parent != w.Parent || g.Depth != w.Depth ||
			g.Value != w.Value || g.Cost != w.Cost || g.Square != w.Square || !slices.Equal(g.Neighbors, w.Neighbors) {
			t.Fatalf("%+v: event %+v, want %+v", puzzle, g, w)
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%+v: %d events, want %d", puzzle, len(got), len(want))
	}
}

// Golden compares got with a file under testdata, or with -update rewrites it.
func Golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		Must(t, os.WriteFile(path, []byte(got), 0o600))
	}
	want, err := os.ReadFile(path) //nolint:gosec // the test names the file
	Must(t, err)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got); -update rewrites it:\n%s", path, diff)
	}
}
