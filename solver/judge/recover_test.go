package judge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// describeCases returns each case's rows or each error, a line each.
func describeCases(cases func(func(Case, error) bool)) string {
	var lines []string
	for c, err := range cases {
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprint(c.Rows))
		}
	}
	return strings.Join(lines, "\n")
}

func TestASamplesOutputIsPassedOver(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"English", "Sample Input\n1 2\n23\nSample Output\n1", "[23]"},
		{"Chinese in Markdown", "## 输入样例 #1\n```\n1 2\n23\n```\n## 输出样例 #1\n```\n1\n```", "[23]"},
		{"on one line", "1 1 2 2 3 Output: 1", "[23]"},
		{"with a button's label", "inputCopy\n1 2\n23\noutputCopy\n1", "[23]"},
		{"a row is missing", "2 2\n23\nSample Output\n1", "text: line 3: the text ends after 1 of 2 rows"},
		{"other words", "1 2\n23\nNo output\n1", "[23]\ntext: line 3: the text goes on after the last case; remove the rest, or correct the header"},
		{"a second sample", "1 2\n23\nOutput\n1\nInput 2\n1 2\n32", "[23]\ntext: line 5: a second sample starts here; give one at a time"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := describeCases(SplitMazes(tt.text, grid.Limits{})); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestTheCasesAfterABadOneAreFound(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"first row too long", "2\n1 3\nS..E\n1 3\nS.E", "text: line 3: has length 4, but the header promises rows of length 3 (case 1)\n[S.E]"},
		{"row missing", "2\n2 3\nS.E\n1 3\nE.S", "text: line 2: has 1 rows, but the header promises 2 (case 1)\n[E.S]"},
		{"row too many", "2\n1 3\nS.E\n...\n1 3\nE.S", "text: line 2: has 2 rows, but the header promises 1 (case 1)\n[E.S]"},
		{"fault in the next case", "2\n1 2\n2 1\n1 3\n2 3", "[2 1]\ntext: line 5: has length 2, but the header promises rows of length 3 (case 2)"},
		{"flattened", "2 1 2 2 1 1 2 2 3", "[21]\n[23]"},
		{"bad header", "2\n1 x\nSE\n1 2\nSE", `text: line 2: expected "n m", but m is not a whole number (case 1); the cases after it cannot be found`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := describeCases(SplitMazesPastErrors(tt.text, grid.Limits{})); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func FuzzGoingOnChangesNoValidText(f *testing.F) {
	f.Add("2\n1 3\nS.E\n2 2\n2 1\n1 3\nSample Output\n2\n2")
	f.Add("2 1 2 2 3 1 2 2 3")
	f.Fuzz(func(t *testing.T, text string) {
		limits := grid.Limits{Cells: 1 << 12, Listed: 1 << 8}
		got := describeCases(SplitMazesPastErrors(text, limits))
		for c, err := range SplitMazes(text, limits) {
			if err != nil || !(&scanner{text: strings.Join(c.Rows, "\n"), feed: -1}).hasLines(c.Height, c.Width) {
				return
			}
		}
		if want := describeCases(SplitMazes(text, limits)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
