package generate

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// A seed's text is a promise to users, so a change to this golden file breaks it.
func TestASeedAlwaysGivesTheSameText(t *testing.T) {
	var got strings.Builder
	for _, p := range Problems {
		for _, shape := range p.Shapes {
			in, err := p.New(7, Spec{Shape: shape.Name, Height: 6, Width: 6})
			gridtest.Must(t, err)
			digest := sha256.New()
			for seed := range uint64(20) {
				other, err := p.New(seed<<59|seed, Spec{Shape: shape.Name})
				gridtest.Must(t, err)
				digest.Write([]byte(p.Text(other)))
			}
			fmt.Fprintf(&got, "%s %s; with other seeds and no size %.8x\n%s\n", p.Name, shape.Name, digest.Sum(nil), p.Text(in))
		}
		set, err := p.Set(7, Spec{}, 6)
		gridtest.Must(t, err)
		digest := sha256.New()
		for in := range set {
			digest.Write([]byte(p.Text(in)))
		}
		fmt.Fprintf(&got, "%s, a set of files %.8x\n\n", p.Name, digest.Sum(nil))
	}
	gridtest.Golden(t, "seeds.txt", got.String())
}

func TestTheSamplesAreTheJudges(t *testing.T) {
	for p, files := range map[*Problem][]string{Chain: {"chain", "chain-power-2"}, Maze: {"maze"}, Light: {"light"}} {
		for i, file := range files {
			want, err := os.ReadFile("../../../../examples/" + file + ".txt")
			gridtest.Must(t, err)
			if got := p.Text(p.Samples[i]); got != string(want) {
				t.Errorf("%s: got\n%s", file, got)
			}
		}
	}
}

func TestTrialsAreLegalAndGrowToTheJudgesLimits(t *testing.T) {
	for _, p := range Problems {
		trials := slices.Collect(p.Trials(1))
		for _, in := range slices.Concat(trials, slices.Collect(p.SmallTrials(1))) {
			parse(t, p, in)
		}
		first, last, limit := trials[0][0], trials[len(trials)-1][0], judgesMaxSide[p.Name]
		if len(trials) != p.TrialCount() || first.Height*first.Width > 9 || last.Height != limit || last.Width != limit {
			t.Errorf("%s: %d trials, from %dx%d to %dx%d", p.Name, len(trials), first.Height, first.Width, last.Height, last.Width)
		}
	}
}

func TestASetGrowsToTheJudgesLimits(t *testing.T) {
	for _, p := range Problems {
		for _, files := range []int{1, 2, 10} {
			inputs, err := p.Set(1, Spec{}, files)
			gridtest.Must(t, err)
			var sides []int
			for in := range inputs {
				sides = append(sides, len(parse(t, p, in)[0].rows))
			}
			if len(sides) != files || sides[files-1] != judgesMaxSide[p.Name] || files > 1 && sides[0] > 4 {
				t.Errorf("%s, %d files: got the heights %v", p.Name, files, sides)
			}
		}
	}
}

func TestASetKeepsANamedShapeInItsSmallestFiles(t *testing.T) {
	for p, shape := range map[*Problem]string{Maze: "double-back", Light: "crowded"} {
		inputs, err := p.Set(1, Spec{Shape: shape}, 10)
		gridtest.Must(t, err)
		for in := range inputs {
			for _, c := range parse(t, p, in) {
				if !properties[p.Name+"/"+shape](c) {
					t.Errorf("no %s: %+v", shape, c)
				}
			}
		}
	}
}

// Each walk takes one of a step's inputs at random. It must end, and at the simplest input.
func TestShrinkingStaysLegalAndEnds(t *testing.T) {
	simplest := map[*Problem]int{Chain: len("1 1 1\n0\n"), Maze: len("1\n1 2\n2 3\n"), Light: len("1 1 0\n1 1\n")}
	for _, p := range Problems {
		for seed := range uint64(18) {
			r, spec := newRandom(seed, 9), Spec{Shape: p.Shapes[int(seed)%len(p.Shapes)].Name, Height: 7, Width: 7}
			if p.Several {
				spec.Cases = 3
			}
			in, err := p.New(seed, spec)
			gridtest.Must(t, err)
			for seen := map[string]bool{}; ; {
				text := p.Text(in)
				var simpler []Input
				for _, step := range p.Steps() {
					simpler = slices.AppendSeq(simpler, step(in))
				}
				if seen[text] || p.Text(in) != text {
					t.Fatalf("a step has led back to, or changed:\n%s", text)
				}
				seen[text] = true
				if len(simpler) == 0 {
					break
				}
				for _, next := range simpler {
					parse(t, p, next)
				}
				in = pick(r, simpler...)
			}
			if len(p.Text(in)) != simplest[p] {
				t.Errorf("shrinking ends at:\n%s", p.Text(in))
			}
		}
	}
}
