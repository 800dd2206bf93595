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

func TestCountRuns(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		words, want := drawWords(t, rapid.IntRange(1, 22).Draw(t, "length")), 0
		for i := 64; i < 64*len(words); i++ {
			want += int(bit(words, i) &^ bit(words, i-1))
		}
		if got, portable := CountRuns(words), countRunsPortable(words); got != want || portable != want {
			t.Fatalf("got %d and portably %d, want %d", got, portable, want)
		}
	})
}

func TestShrink(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		n, stride := rapid.IntRange(0, 21).Draw(t, "length"), rapid.IntRange(1, 5).Draw(t, "stride")
		in, want, wantAlone := drawWords(t, n+2*stride+1), make([]uint64, n+4), 0
		for i := range 64 * n {
			at := func(down, right int) uint64 { return bit(in, i+64*stride*(1+down)+right) }
			want[i/64] |= (at(0, 0)&(at(0, 1)|at(1, 0)) | at(0, 1)&at(1, 0)&at(1, 1)) << (i % 64)
			wantAlone += int(at(0, 0) &^ (at(0, -1) | at(0, 1) | at(-1, 0) | at(1, 0)))
		}
		for name, shrink := range map[string]func(_, _ []uint64, _ int) int{"chosen": Shrink, "portable": shrinkPortable} {
			got := make([]uint64, n+4)
			if alone := shrink(got[:n], in, stride); alone != wantAlone || !slices.Equal(got, want) {
				t.Fatalf("%s: got %d, %x; want %d, %x", name, alone, got, wantAlone, want)
			}
		}
	})
}

func TestMirror(t *testing.T) {
	gridtest.Property(t, func(t *rapid.T) {
		n, flip := rapid.IntRange(0, 13).Draw(t, "length"), rapid.Uint64().Draw(t, "flip")
		in, want := rapid.SliceOfN(rapid.Byte(), 8*n, 8*n).Draw(t, "bytes"), make([]uint64, n+4)
		for i := range 64 * n {
			want[i/64] |= (uint64(in[i/8]>>(7-i%8)) ^ flip>>(i%64)) & 1 << (i % 64)
		}
		for name, mirror := range map[string]func([]uint64, []byte, uint64){"chosen": Mirror, "portable": mirrorPortable} {
			got := make([]uint64, n+4)
			if mirror(got[:n], in, flip); !slices.Equal(got, want) {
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
