package parallel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEachPartIsDoneOnce(t *testing.T) {
	for workers := range 5 {
		done := make([]int, 3)
		if Each(len(done), workers, func(part int) { done[part]++ }); !slices.Equal(done, []int{1, 1, 1}) {
			t.Errorf("%d workers: %v", workers, done)
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if p := recover(); !strings.Contains(fmt.Sprint(p), "part 1") {
			t.Errorf("recovered %v", p)
		}
	}()
	Each(2, 2, func(part int) {
		if part == 1 {
			panic("part 1")
		}
	})
}
