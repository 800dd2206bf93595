package check

import (
	"slices"
	"strings"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/program"
)

// blank is the white space that a judge ignores at the end of a line.
const blank = " \t\r"

func judge(r program.Result, expected string) Verdict {
	switch {
	case r.Flooded:
		return OutputLimit
	case r.TimedOut:
		return TimeOut
	case r.Crash != "":
		return Crash
	case !slices.Equal(lines(r.Stdout), lines(expected)):
		return WrongAnswer
	default:
		return Pass
	}
}

// lines splits an output, without the white space at its end and at each line's end.
func lines(output string) []string {
	all := strings.Split(strings.TrimRight(output, blank+"\n"), "\n")
	for i, line := range all {
		all[i] = strings.TrimRight(line, blank)
	}
	return all
}

// WrongCase returns the index of the first case whose answer is wrong or missing,
// or of the last case if there is none.
func (t *Trial) WrongCase() int {
	got := lines(t.Stdout)
	for i, want := range lines(t.Expected) {
		if i >= len(got) || got[i] != want {
			return i
		}
	}
	return len(t.Input) - 1
}

// OnlyLayoutIsWrong reports whether a wrong answer has the right numbers, be they
// run together or spaced in another way.
func (t *Trial) OnlyLayoutIsWrong() bool {
	joined := func(output string) string { return strings.Join(strings.Fields(output), "") }
	return t.Verdict == WrongAnswer && joined(t.Stdout) == joined(t.Expected)
}

// failsLike reports whether two trials show the same kind of failure.
func (t *Trial) failsLike(other *Trial) bool {
	return t.Verdict == other.Verdict && t.Crash == other.Crash
}
