package input

import (
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func TestTellingTheFormatDoesNotCopyALargeText(t *testing.T) {
	text := "Sample Input\n2000 4000 1\n" + strings.Repeat(strings.Repeat("*0", 2000)+"\n", 2000)
	allocated := gridtest.Allocated(func() {
		in, err := Parse(puzzle.Chain, text, Options{})
		if err != nil || in.Text == nil {
			t.Errorf("got %v, and no judge text", err)
		}
	})
	if allocated > len(text)/20 {
		t.Errorf("allocated %d bytes for a text of %d", allocated, len(text))
	}
}

// FuzzParse also covers the readers of legends, drawings, JSON lines and scenarios.
func FuzzParse(f *testing.F) {
	f.Add("Level 1\nS X\n.E.", "wall=X,floor=space", "version 1\n0 a.map 3 2 0 0 1 1 1")
	f.Add("{\"rows\": [\"S.E\"]}\n{\"rows\": [\"SE\"]}", "", "")
	f.Add("```json\n[{\"rows\": [\"S.E\"]}]\n```", "wall=,,floor=other", "")
	f.Add("2\n1 2\n2 3\n1 2\n2 3\nSample Output\n1", "", "")
	f.Add("1 new source; the lower bound is 1. Ruleset: classic.\n@ L\n(@ new source, a square of radius 1)\n"+
		"The lamp at row 1, column 2 is a diamond of radius 0.", "", "")
	f.Fuzz(func(t *testing.T, text, legend, scenarios string) {
		limits := grid.Limits{Cells: 1 << 12, Listed: 1 << 8}
		opts := Options{Limits: limits, FileLimits: limits, KeepGoing: true}
		if opts.Legend.parse(legend) != nil {
			opts.Legend = nil
		}
		for _, kind := range puzzle.Kinds {
			in, err := Parse(kind, text, opts)
			if err == nil && kind == puzzle.Maze && scenarios != "" {
				in, err = Scenarios(in, scenarios)
			}
			if err != nil {
				continue
			}
			for c, err := range in.Cases {
				if err == nil && c.Request.Kind() != kind {
					t.Errorf("got a %s for a %s", c.Request.Kind().Name, kind.Name)
				}
			}
		}
	})
}
