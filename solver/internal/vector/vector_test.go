package vector

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// Each test holds what the processor runs, and the portable form, against a loop
// over single bits.

func drawWords(t *rapid.T, n int) []uint64 {
	word := rapid.OneOf(rapid.Uint64(), rapid.SampledFrom([]uint64{0, 1, 1 << 63, ^uint64(0)}))
	return rapid.SliceOfN(word, n, n).Draw(t, "words")
}

func bit(words []uint64, i int) uint64 { return words[i/64] >> (i % 64) & 1 }

func TestCount(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		words, want := drawWords(t, rapid.IntRange(0, 100).Draw(t, "length")), 0
		for i := range 64 * len(words) {
			want += int(bit(words, i))
		}
		if got, portable := Count(words), countPortable(words); got != want || portable != want {
			t.Fatalf("got %d and portably %d, want %d", got, portable, want)
		}
	})
}

func TestSpread(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 21).Draw(t, "length")
		beside, above, below, open := drawWords(t, n+2), drawWords(t, n), drawWords(t, n), drawWords(t, n)
		want := make([]uint64, n+4) // with words that must stay as they are
		for i := range 64 * n {
			lit := bit(beside, i+63) | bit(beside, i+64) | bit(beside, i+65) | bit(above, i) | bit(below, i)
			want[i/64] |= lit & bit(open, i) << (i % 64)
		}
		for name, spread := range map[string]func(_, _, _, _, _ []uint64){"chosen": Spread, "portable": spreadPortable} {
			got := make([]uint64, n+4)
			if spread(got[:n], beside, above, below, open); !slices.Equal(got, want) {
				t.Fatalf("%s: got %x, want %x", name, got, want)
			}
		}
	})
}

func TestPack(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		known := rapid.SliceOfNDistinct(rapid.ByteRange('!', '~'), 1, 10, rapid.ID).Draw(t, "symbols")
		kinds := map[byte]byte{}
		for _, symbol := range known {
			kinds[symbol] = rapid.ByteRange(0, 7).Draw(t, "kind")
		}
		n := rapid.IntRange(0, 3).Draw(t, "words")
		symbols := rapid.SliceOfN(rapid.SampledFrom(known), 64*n, 64*n).Draw(t, "row")
		newRows := func() *[KindBits][]uint64 {
			return &[KindBits][]uint64{make([]uint64, n), make([]uint64, n), make([]uint64, n)}
		}
		want := newRows()
		for i, symbol := range symbols {
			for b := range want {
				want[b][i/64] |= uint64(kinds[symbol]>>b&1) << (i % 64)
			}
		}
		packer := NewPacker(kinds)
		for name, pack := range map[string]func(*[KindBits][]uint64, []byte) bool{"chosen": packer.Pack, "portable": packer.pairs().pack} {
			if got := newRows(); !pack(got, symbols) || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %x, want %x", name, got, want)
			}
			for other := 0; other < 256 && n > 0; other++ {
				changed := slices.Clone(symbols)
				changed[other*7%len(changed)] = byte(other)
				if pack(newRows(), changed) != slices.Contains(known, byte(other)) {
					t.Fatalf("%s is wrong about the symbol %#x", name, other)
				}
			}
		}
	})
}
