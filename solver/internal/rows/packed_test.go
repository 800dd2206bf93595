package rows

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func readsBack(t gridtest.Fataler, want []string, symbols string, bits int) {
	t.Helper()
	got, err := readEither(t, nil, oracle.Pack(want, symbols, bits))
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("%q in %d bits of %q reads as %q, %v", want, bits, symbols, got, err)
	}
}

func TestEveryTinyPackedGridReadsBack(t *testing.T) {
	for _, symbols := range []string{".", "*", ".*", "#T", "T.#"} {
		for rows := range gridtest.Tiny(symbols, 6) {
			for _, bits := range []int{1, 2, 4, 8} {
				if len(symbols) <= 1<<bits {
					readsBack(t, rows, symbols, bits)
				}
			}
		}
	}
}

func TestPackedGridsReadBack(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		bits := rapid.SampledFrom([]int{1, 2, 4, 8}).Draw(t, "bits")
		used := []byte(".*#T")
		if bits == 1 {
			used = []byte{'.', rapid.SampledFrom(used[1:]).Draw(t, "symbol")}
		}
		rows := gridtest.Rows(t, 5, string(used[1:]))
		readsBack(t, rows, string(rapid.Permutation(used).Draw(t, "symbols")), bits)
	})
}

func TestAValueWithoutASymbolIsFoundAnywhere(t *testing.T) {
	for _, bits := range []int{1, 2, 4, 8} {
		for x := range 131 {
			rows := []string{strings.Repeat("*", 131), strings.Repeat("*", x) + "?" + strings.Repeat("*", 130-x)}
			_, err := readEither(t, nil, oracle.Pack(rows, "*", bits))
			if e, ok := errors.AsType[*grid.InputError](err); !ok || e.Field != "grid" || e.Row != 2 || e.Col != x+1 {
				t.Fatalf("%d bits, column %d: got %v", bits, x+1, err)
			}
		}
	}
}

func FuzzPacked(f *testing.F) {
	f.Add(2, 3, ".*#", 2, []byte{0x18, 0x90})
	f.Fuzz(func(t *testing.T, height, width int, symbols string, bits int, cells []byte) {
		got, err := readEither(t, nil, &grid.Packed{Height: height, Width: width, Symbols: symbols, Bits: bits, Cells: cells})
		if err == nil && (len(got) != height || len(got[0]) != width) {
			t.Fatalf("%d x %d cells read as %q", height, width, got)
		}
	})
}
