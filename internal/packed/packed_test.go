package packed

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
)

func TestBothWaysAgreeWithTheOracle(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		rows := gridtest.Rows(t, 4, "*#SER~"[:rapid.IntRange(0, 6).Draw(t, "symbols")])
		g := Pack(rows)
		if got := Unpack(g); !slices.Equal(got, rows) {
			t.Fatalf("%q came back as %q", rows, got)
		}
		if fewer := g.GetBits() / 2; fewer > 0 && len(g.GetSymbols()) <= 1<<fewer {
			t.Fatalf("%d bits for %q", g.GetBits(), g.GetSymbols())
		}
		g.Bits = rapid.SampledFrom([]int32{g.GetBits(), 8}).Draw(t, "bits")
		g.Cells = oracle.Pack(rows, g.GetSymbols(), int(g.GetBits())).Cells
		if got := Unpack(g); !slices.Equal(got, rows) {
			t.Fatalf("the oracle's form of %q reads as %q", rows, got)
		}
	})
}

func TestPackLeavesOtherRowsAlone(t *testing.T) {
	for name, rows := range map[string][]string{
		"none": nil, "blank": {""}, "ragged": {"**", "*"}, "spaced": {"* *"}, "commas": {"*,*"},
		"wide symbols": {"＊"}, "line ends": {"*\r"}, "17 symbols": {"abcdefghijklmnopq"},
	} {
		if g := Pack(rows); g != nil {
			t.Errorf("%s: got %v", name, g)
		}
	}
}

func TestUnpackRefusesMalformedGrids(t *testing.T) {
	for name, g := range map[string]*pb.PackedGrid{
		"none":           nil,
		"too few bytes":  {Height: 2, Width: 1, Symbols: ".", Cells: []byte{0}},
		"three bits":     {Height: 1, Width: 1, Symbols: ".", Bits: 3, Cells: []byte{0}},
		"a high value":   {Height: 1, Width: 1, Symbols: ".", Cells: []byte{1}},
		"a space symbol": {Height: 1, Width: 2, Symbols: ". ", Cells: []byte{0, 1}},
	} {
		if rows := Unpack(g); rows != nil {
			t.Errorf("%s: got %q", name, rows)
		}
	}
}
