// Package parallel shares work between goroutines.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls work(0) to work(parts-1) on up to workers goroutines, and waits. The
// workers take parts as they go, so a slow core holds nobody up. A panic in any
// of them is raised in the caller's goroutine, where it can be recovered.
func Each(parts, workers int, work func(part int)) {
	if workers = min(workers, parts); workers <= 1 {
		for part := range parts {
			work(part)
		}
		return
	}
	var wg sync.WaitGroup
	var taken atomic.Int64
	panics := make(chan string, workers)
	for range workers {
		wg.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					panics <- fmt.Sprintf("%v\n\n%s", p, debug.Stack())
				}
			}()
			for part := int(taken.Add(1)) - 1; part < parts; part = int(taken.Add(1)) - 1 {
				work(part)
			}
		})
	}
	wg.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
}
