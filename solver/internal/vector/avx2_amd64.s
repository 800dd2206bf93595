//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The number of bits that are set in each value from 0 to 15.
DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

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

// COUNT adds the bits of each byte at from to the bytes of Y2.
#define COUNT(from) \
	LOOK_UP_HALVES(from, Y13, Y13) \
	VPADDB Y1, Y0, Y0              \
	VPADDB Y0, Y2, Y2

// This is the method of Muła, Kurz and Lemire, "Faster Population Counts Using AVX2
// Instructions": count by table in each byte, and now and then add the bytes up.
//
// func countAVX2(words []uint64) int
TEXT ·countAVX2(SB), NOSPLIT, $0-32
	MOVQ           words_base+0(FP), SI
	MOVQ           words_len+8(FP), CX
	VBROADCASTI128 nibbleCounts<>(SB), Y13
	VPBROADCASTB   lowNibble<>(SB), Y14
	VPXOR          Y12, Y12, Y12           // stays zero
	VPXOR          Y3, Y3, Y3              // four sums

loop:
	VPXOR   Y2, Y2, Y2
	COUNT(0(SI))
	COUNT(32(SI))
	COUNT(64(SI))
	COUNT(96(SI))
	VPSADBW Y12, Y2, Y2
	VPADDQ  Y2, Y3, Y3
	ADDQ    $128, SI
	SUBQ    $16, CX
	JNZ     loop

	VEXTRACTI128 $1, Y3, X0
	VPADDQ       X0, X3, X3
	VPEXTRQ      $1, X3, AX
	VMOVQ        X3, BX
	ADDQ         BX, AX
	MOVQ         AX, ret+24(FP)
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
	VMOVDQU (SI)(AX*8), Y0      // the word before each
	VMOVDQU 8(SI)(AX*8), Y1
	VMOVDQU 16(SI)(AX*8), Y2    // the word after each
	VPSRLQ  $63, Y0, Y0
	VPSLLQ  $63, Y2, Y2
	VPADDQ  Y1, Y1, Y3          // a shift by 1 that leaves the shifters free
	VPSRLQ  $1, Y1, Y4
	VPOR    (R8)(AX*8), Y1, Y1
	VPOR    (R9)(AX*8), Y3, Y3
	VPOR    Y2, Y0, Y0
	VPOR    Y4, Y1, Y1
	VPOR    Y3, Y0, Y0
	VPOR    Y1, Y0, Y0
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
