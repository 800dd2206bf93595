package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// Number returns the answer that a judge expects.
func Number(result *pb.TraceSummary) int32 {
	switch {
	case result.GetChain() != nil:
		return result.GetChain().GetDetonations()
	case result.GetMaze() != nil:
		return result.GetMaze().GetSteps()
	}
	return result.GetLight().GetDarkCells()
}

// Answer returns a result as a sentence.
func Answer(result *pb.TraceSummary) string {
	if c := result.GetChain(); c != nil {
		return fmt.Sprintf("%s, %s exploded.", plural(c.GetDetonations(), "detonation"), plural(c.GetExploded(), "bomb"))
	}
	if l := result.GetLight(); l != nil {
		return fmt.Sprintf("%s, %d lit.", plural(l.GetDarkCells(), "dark cell"), l.GetLitCells())
	}
	m := result.GetMaze()
	answer := "Escaped in " + plural(m.GetSteps(), "step") + "."
	switch m.GetOutcome() {
	case pb.MazeOutcome_MAZE_OUTCOME_WALLED_IN:
		return "No escape: walled in."
	case pb.MazeOutcome_MAZE_OUTCOME_TIMED_OUT:
		answer = "No escape: the timer runs out."
	default:
	}
	if m.GetMinTimer() > 0 {
		answer += fmt.Sprintf(" The smallest timer that allows an escape is %d.", m.GetMinTimer())
	}
	return answer
}

func plural(n int32, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Explain returns a result that has details in words, and drawn on the scene.
func (s Scene) Explain(result *pb.TraceSummary) string {
	var text strings.Builder
	fmt.Fprintln(&text, Answer(result))
	s = s.clone()
	switch {
	case result.GetChain() != nil:
		chains := result.GetChain().GetChains()
		for _, c := range chains {
			s.mark('@', c.GetTrigger())
		}
		s.print(&text, "@ trigger  * bomb  # wall")
		for i, c := range chains {
			fmt.Fprintf(&text, "%d. row %d, column %d sets off %s\n", i+1, c.GetTrigger().GetRow(), c.GetTrigger().GetCol(), plural(c.GetSize(), "bomb"))
		}
		if more := int(result.GetChain().GetDetonations()) - len(chains); more > 0 {
			fmt.Fprintf(&text, "and %d more, neither listed nor drawn\n", more)
		}
	case result.GetMaze() != nil:
		moves := result.GetMaze().GetMoves()
		s.walk(moves)
		s.print(&text, "S start  E exit  R reset  # wall  ^ v < > the last move from a cell")
		if moves != "" {
			fmt.Fprintln(&text, "Moves:", moves)
		}
	default:
		for y, row := range result.GetLight().GetRows() {
			for x := range len(row) {
				if row[x] == '+' && s[y][x] == '.' {
					s[y][x] = '+'
				}
			}
		}
		s.print(&text, ". dark  + lit  # wall  T torch  G glowstone  L lamp")
	}
	return text.String()
}

// ExplainPlacement returns a placement in words, and drawn on the scene.
func (s Scene) ExplainPlacement(res *pb.PlaceLightsResponse) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s; the lower bound is %d", plural(res.GetCount(), "new source"), res.GetLowerBound())
	if res.GetCount() == res.GetLowerBound() {
		text.WriteString(", so no placement has fewer")
	}
	text.WriteString(".\n")
	s = s.clone()
	s.mark('@', res.GetCells()...)
	s.print(&text, "@ new source  # wall  T torch  G glowstone  L lamp")
	return text.String()
}

func (s Scene) clone() Scene {
	s = slices.Clone(s)
	for y := range s {
		s[y] = bytes.Clone(s[y])
	}
	return s
}

// walk draws the moves from the start, on floor cells only.
func (s Scene) walk(moves string) {
	y := slices.IndexFunc(s, func(row []byte) bool { return bytes.IndexByte(row, 'S') >= 0 })
	x := bytes.IndexByte(s[y], 'S')
	for _, letter := range moves {
		move := strings.IndexRune("UDLR", letter)
		if s[y][x] != 'S' && s[y][x] != 'R' {
			s[y][x] = "^v<>"[move]
		}
		y, x = y+[]int{-1, 1, 0, 0}[move], x+[]int{0, 0, -1, 1}[move]
	}
}

func (s Scene) print(text *strings.Builder, legend string) {
	for _, row := range s {
		for x, symbol := range row {
			if x > 0 {
				text.WriteByte(' ')
			}
			text.WriteByte(symbol)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(text, "(%s)\n", legend)
}
