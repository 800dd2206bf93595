package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// Each golden file holds a request, a blank line and the request's trace. They
// hold every release to the same events.
func TestGoldenTraces(t *testing.T) {
	run := bothWays(t)
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) < 4 {
		t.Fatalf("found %v, %v", paths, err)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(path)
			gridtest.Must(t, err)
			request, _, _ := strings.Cut(string(text), "\n")
			puzzle := strings.Split(request, `"`)[1]
			gridtest.Golden(t, name, request+"\n\n"+run(t, "trace "+puzzle, request).out)
		})
	}
}
