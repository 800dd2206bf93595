//go:build !amd64 || purego

package vector

// Fast says whether the assembly is in use.
const Fast = false

func countFast([]uint64) (count, done int) { return 0, 0 }

func spreadFast(_, _, _, _, _ []uint64) (done int) { return 0 }

func packFast(_, _, _ []uint64, _ []byte, _ *nibbleTables) bool { return false }

func mirrorFast([]uint64, []byte, uint64) (done int) { return 0 }

func shrinkFast(_, _ []uint64, _ int) (alone, done int) { return 0, 0 }

func countRunsFast([]uint64) (runs, done int) { return 0, 0 }
