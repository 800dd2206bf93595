//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The number of bits that are set in each value from 0 to 15.
DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

// Each value from 0 to 15 with its four bits in reverse.
DATA mirroredNibbles<>+0(SB)/8, $0x0e060a020c040800
DATA mirroredNibbles<>+8(SB)/8, $0x0f070b030d050901
GLOBL mirroredNibbles<>(SB), RODATA|NOPTR, $16

DATA lowNibble<>(SB)/1, $0x0f
GLOBL lowNibble<>(SB), RODATA|NOPTR, $1

// func cpuid(leaf uint32) (eax, ebx, ecx uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-20
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, eax+8(FP)
	MOVL BX, ebx+12(FP)
	MOVL CX, ecx+16(FP)
	RET

// func savedState() uint32
TEXT ·savedState(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET

// LOOK_UP_HALVES looks up the low half of each byte at from in the table low, into
// Y0, and the high half in the table high, into Y1. Y14 holds lowNibble in each byte.
#define LOOK_UP_HALVES(from, low, high) \
	VMOVDQU from, Y0     \
	VPSRLW  $4, Y0, Y1   \
	VPAND   Y14, Y0, Y0  \
	VPAND   Y14, Y1, Y1  \
	VPSHUFB Y0, low, Y0  \
	VPSHUFB Y1, high, Y1

// Bits are counted as in Muła, Kurz and Lemire, "Faster Population Counts Using AVX2
// Instructions": by table in each byte, and then the bytes are added up. Y12 stays
// zero, Y13 is the table, and Y11 holds four sums.
#define BEGIN_COUNT \
	VBROADCASTI128 nibbleCounts<>(SB), Y13 \
	VPBROADCASTB   lowNibble<>(SB), Y14    \
	VPXOR          Y12, Y12, Y12           \
	VPXOR          Y11, Y11, Y11

// COUNT_BYTES puts the number of bits of each byte at from in to.
#define COUNT_BYTES(from, to) \
	LOOK_UP_HALVES(from, Y13, Y13) \
	VPADDB Y1, Y0, to

#define ADD_BYTES(counts) \
	VPSADBW Y12, counts, counts \
	VPADDQ  counts, Y11, Y11

// END_COUNT leaves the count in AX.
#define END_COUNT \
	VEXTRACTI128 $1, Y11, X0  \
	VPADDQ       X0, X11, X11 \
	VPEXTRQ      $1, X11, AX  \
	VMOVQ        X11, BX      \
	ADDQ         BX, AX       \
	VZEROUPPER

// func countAVX2(words []uint64) int
TEXT ·countAVX2(SB), NOSPLIT, $0-32
	MOVQ words_base+0(FP), SI
	MOVQ words_len+8(FP), CX
	BEGIN_COUNT

loop:
	COUNT_BYTES(0(SI), Y2)
	COUNT_BYTES(32(SI), Y3)
	COUNT_BYTES(64(SI), Y4)
	COUNT_BYTES(96(SI), Y5)
	VPADDB Y3, Y2, Y2
	VPADDB Y5, Y4, Y4
	VPADDB Y4, Y2, Y2
	ADD_BYTES(Y2)
	ADDQ   $128, SI
	SUBQ   $16, CX
	JNZ    loop

	END_COUNT
	MOVQ AX, ret+24(FP)
	RET

// The bits of a row rise from left to right, so whatever lies 1 bit lower is to the
// left. These take four words, which were loaded at offset(from)(AX*8), put the bits
// to their left or right in to, and use Y0.
#define LEFT_OF(offset, from, words, to) \
	VMOVDQU offset-8(from)(AX*8), Y0 \
	VPSRLQ  $63, Y0, Y0              \
	VPADDQ  words, words, to         \
	VPOR    Y0, to, to

#define RIGHT_OF(offset, from, words, to) \
	VMOVDQU offset+8(from)(AX*8), Y0 \
	VPSLLQ  $63, Y0, Y0              \
	VPSRLQ  $1, words, to            \
	VPOR    Y0, to, to

// func countRunsAVX2(words []uint64) int
TEXT ·countRunsAVX2(SB), NOSPLIT, $0-32
	MOVQ words_base+0(FP), SI
	MOVQ words_len+8(FP), CX
	XORQ AX, AX
	BEGIN_COUNT

loop:
	VMOVDQU 8(SI)(AX*8), Y2
	LEFT_OF(8, SI, Y2, Y3)
	VPANDN  Y2, Y3, Y2
	COUNT_BYTES(Y2, Y2)
	ADD_BYTES(Y2)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      loop

	END_COUNT
	MOVQ AX, ret+24(FP)
	RET

// func shrinkAVX2(out, in []uint64, stride int) int
TEXT ·shrinkAVX2(SB), NOSPLIT, $0-64
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ in_base+24(FP), R8 // the row above
	MOVQ stride+48(FP), DX
	LEAQ (R8)(DX*8), SI
	LEAQ (SI)(DX*8), R9     // the row below
	XORQ AX, AX
	BEGIN_COUNT

loop:
	VMOVDQU (SI)(AX*8), Y2
	VMOVDQU (R9)(AX*8), Y3
	RIGHT_OF(0, SI, Y2, Y4)
	RIGHT_OF(0, R9, Y3, Y5)
	VPAND   Y4, Y5, Y5
	VPAND   Y3, Y5, Y5         // appears
	VPOR    Y3, Y4, Y4
	VPAND   Y4, Y2, Y6         // stays
	VPOR    Y5, Y6, Y6
	VMOVDQU Y6, (DI)(AX*8)
	LEFT_OF(0, SI, Y2, Y7)
	VPOR    (R8)(AX*8), Y4, Y4
	VPOR    Y7, Y4, Y4
	VPANDN  Y2, Y4, Y2         // alone
	COUNT_BYTES(Y2, Y2)
	ADD_BYTES(Y2)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      loop

	END_COUNT
	MOVQ AX, ret+56(FP)
	RET

// func mirrorAVX2(out []uint64, in []byte, flip uint64)
TEXT ·mirrorAVX2(SB), NOSPLIT, $0-56
	MOVQ           out_base+0(FP), DI
	MOVQ           out_len+8(FP), CX
	MOVQ           in_base+24(FP), SI
	VPBROADCASTQ   flip+48(FP), Y2
	VBROADCASTI128 mirroredNibbles<>(SB), Y3
	VPSLLW         $4, Y3, Y4
	VPBROADCASTB   lowNibble<>(SB), Y14
	XORQ           AX, AX

loop:
	LOOK_UP_HALVES((SI)(AX*8), Y4, Y3)
	VPOR    Y1, Y0, Y0
	VPXOR   Y2, Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      loop

	VZEROUPPER
	RET

// func spreadAVX2(out, beside, above, below, open []uint64)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-120
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ beside_base+24(FP), SI
	MOVQ above_base+48(FP), R8
	MOVQ below_base+72(FP), R9
	MOVQ open_base+96(FP), R10
	XORQ AX, AX

loop:
	VMOVDQU 8(SI)(AX*8), Y1
	LEFT_OF(8, SI, Y1, Y2)
	RIGHT_OF(8, SI, Y1, Y3)
	VPOR    (R8)(AX*8), Y1, Y1
	VPOR    (R9)(AX*8), Y2, Y2
	VPOR    Y3, Y1, Y1
	VPOR    Y2, Y1, Y0
	VPAND   (R10)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      loop

	VZEROUPPER
	RET

// STORE_KIND_BIT writes a bit for each symbol in Y0 that is one of symbols.
#define STORE_KIND_BIT(symbols, to) \
	VPAND     symbols, Y0, Y1 \
	VPCMPEQB  Y12, Y1, Y1     \
	VPMOVMSKB Y1, BX          \
	NOTL      BX              \
	MOVL      BX, (to)(AX*4)

// func packFast(bit0, bit1, bit2 []uint64, symbols []byte, tables *nibbleTables) bool
TEXT ·packFast(SB), NOSPLIT, $0-105
	MOVQ           bit0_base+0(FP), R8
	MOVQ           bit1_base+24(FP), R9
	MOVQ           bit2_base+48(FP), R10
	MOVQ           symbols_base+72(FP), SI
	MOVQ           symbols_len+80(FP), CX
	MOVQ           tables+96(FP), DX
	VBROADCASTI128 nibbleTables_low(DX), Y6
	VBROADCASTI128 nibbleTables_high(DX), Y7
	VPBROADCASTB   nibbleTables_ofKindBit+0(DX), Y8
	VPBROADCASTB   nibbleTables_ofKindBit+1(DX), Y9
	VPBROADCASTB   nibbleTables_ofKindBit+2(DX), Y10
	VPBROADCASTB   lowNibble<>(SB), Y14
	VPXOR          Y12, Y12, Y12                     // stays zero
	VPXOR          Y11, Y11, Y11                     // marks unknown symbols
	SHRQ           $5, CX
	XORQ           AX, AX
	JMP            more

loop:
	LOOK_UP_HALVES((SI), Y6, Y7)
	VPAND    Y1, Y0, Y0
	VPCMPEQB Y12, Y0, Y1
	VPOR     Y1, Y11, Y11
	STORE_KIND_BIT(Y8, R8)
	STORE_KIND_BIT(Y9, R9)
	STORE_KIND_BIT(Y10, R10)
	ADDQ     $32, SI
	INCQ     AX

more:
	CMPQ AX, CX
	JB   loop

	VPTEST Y11, Y11
	SETEQ  ret+104(FP)
	VZEROUPPER
	RET
