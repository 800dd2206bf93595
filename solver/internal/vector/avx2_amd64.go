//go:build !purego

package vector

// Fast says whether the assembly is in use.
var Fast = hasAVX2()

func hasAVX2() bool {
	const osSaves, avx = 1 << 27, 1 << 28 // in ECX of leaf 1
	const avx2 = 1 << 5                   // in EBX of leaf 7
	const vectorRegisters = 0b110         // in the state that the system saves
	highestLeaf, _, _ := cpuid(0)
	_, _, features := cpuid(1)
	if highestLeaf < 7 || features&(osSaves|avx) != osSaves|avx || savedState()&vectorRegisters != vectorRegisters {
		return false
	}
	_, extended, _ := cpuid(7)
	return extended&avx2 != 0
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func savedState() uint32

func countFast(words []uint64) (count, done int) {
	done = len(words) &^ 15
	if !Fast || done == 0 {
		return 0, 0
	}
	return countAVX2(words[:done]), done
}

func spreadFast(out, beside, above, below, open []uint64) (done int) {
	done = len(out) &^ 3
	if !Fast || done == 0 {
		return 0
	}
	spreadAVX2(out[:done], beside, above, below, open)
	return done
}

// countAVX2 takes a multiple of 16 words, and at least 16.
//
//go:noescape
func countAVX2(words []uint64) int

// spreadAVX2 takes a multiple of 4 words in out, and at least 4.
//
//go:noescape
func spreadAVX2(out, beside, above, below, open []uint64)

//go:noescape
func packFast(bit0, bit1, bit2 []uint64, symbols []byte, tables *nibbleTables) bool
