// Command gridtrace solves grid puzzles, replays their searches and serves both
// over gRPC. Run it with --help for its use.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/gridtrace/gridtrace/internal/cli"
)

func main() {
	// The collector runs each time the heap doubles, which on a small heap is every
	// few calls. The ballast is never touched, so it takes no real memory.
	ballast := make([]byte, 32<<20)
	signal.Ignore(syscall.SIGPIPE) // a closed pipe becomes an error that can be handled
	status := cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
