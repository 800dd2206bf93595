package cli

// The collector runs each time the heap doubles, which on a small heap is far
// too often. GOGC and GOMEMLIMIT, when set, are left as they are.

import (
	"os"
	"runtime/debug"
)

// tuneCollectorForOneAnswer lets most puzzles be solved without a collection.
func tuneCollectorForOneAnswer() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// tuneCollectorForServing keeps garbage from doubling the memory of a busy
// server. It returns a ballast that spares an idle one a collection every few
// calls; never touched, it takes no real memory.
func tuneCollectorForServing(memoryMiB int) (ballast []byte) {
	const ballastMiB, spareMiB = 96, 64
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(33)
	debug.SetMemoryLimit(int64(memoryMiB+spareMiB+ballastMiB) << 20)
	return make([]byte, ballastMiB<<20)
}
