package puzzle

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridtrace/gridtrace/client"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/header"
	"github.com/gridtrace/gridtrace/solver/judge"
)

const mazeLegend legend = "#.SER01234"

// Maze is the puzzle of escaping before a timer runs out.
var Maze = &Kind{
	Name:  "maze",
	Flags: []string{"timer"},
	Value: EventValue{Name: "time left", Key: "timeLeft", Of: (*pb.TraceEvent).GetTimeLeft},

	Judge:        pb.Puzzle_PUZZLE_MAZE,
	Split:        judge.SplitMazes,
	New:          func(c judge.Case) Request { return mazeRequest{&pb.SolveMazeRequest{Rows: c.Rows}} },
	LooksLikeMap: looksLikeMaze,

	fromTrace:   func(m *pb.TraceRequest) Request { return mazeRequest{m.GetMaze()} },
	fromHeader:  func(m *pb.TraceHeader) Request { return mazeRequest{m.GetMaze()} },
	fromSummary: func(m *pb.TraceSummary) Result { return mazeResult{m.GetMaze()} },
}

// looksLikeMaze looks at all lines, because a judge's header can pass for a row
// of digits.
func looksLikeMaze(lines []string) bool {
	if strings.Contains(lines[0], "#") {
		return true
	}
	if !mazeLegend.fits(lines) {
		return false
	}
	cells := strings.Join(header.Maze(&pb.SolveMazeRequest{Rows: lines}).GetMaze().GetRows(), "")
	return strings.Count(cells, "S") == 1 && strings.Contains(cells, "E")
}

type mazeRequest struct{ *pb.SolveMazeRequest }

func (mazeRequest) Kind() *Kind { return Maze }

func (r mazeRequest) Apply(f *Flags) {
	r.Timer = cmp.Or(f.Timer, r.Timer)
	r.Details = r.Details || f.Details
}

func (r mazeRequest) Solve(ctx context.Context, c *client.Client) (Result, error) {
	res, err := c.SolveMaze(ctx, r.SolveMazeRequest)
	return mazeResult{res}, err
}

func (r mazeRequest) Header() *pb.TraceHeader { return header.Maze(r.SolveMazeRequest) }

func (r mazeRequest) Scene() Scene { return sceneOf(r.GetRows()) }

type mazeResult struct{ *pb.SolveMazeResponse }

func (r mazeResult) Number() int32 { return r.GetSteps() }

func (r mazeResult) Arrived() bool { return r.GetOutcome() == pb.MazeOutcome_MAZE_OUTCOME_ESCAPED }

func (r mazeResult) Sentence() string {
	var sentence string
	switch r.GetOutcome() {
	case pb.MazeOutcome_MAZE_OUTCOME_ESCAPED:
		sentence = "Escaped in " + plural(r.GetSteps(), "step") + "."
	case pb.MazeOutcome_MAZE_OUTCOME_TIMED_OUT:
		sentence = "No escape: the timer runs out."
	case pb.MazeOutcome_MAZE_OUTCOME_WALLED_IN:
		sentence = "No escape: walled in."
	default:
		sentence = fmt.Sprintf("Outcome %d, which this version does not know.", r.GetOutcome())
	}
	if r.GetMinTimer() > 0 {
		sentence += fmt.Sprintf(" The smallest timer that allows an escape is %d.", r.GetMinTimer())
	}
	return sentence
}

func (r mazeResult) Draw(s Scene) string {
	drawMoves(s, r.GetMoves())
	text := s.text("S start  E exit  R reset  # wall  ^ v < > the last move from a cell")
	if r.GetMoves() != "" {
		text += "Moves: " + r.GetMoves() + "\n"
	}
	return text
}

var moves = map[rune]struct {
	arrow  byte
	dy, dx int
}{
	'U': {arrow: '^', dy: -1},
	'D': {arrow: 'v', dy: 1},
	'L': {arrow: '<', dx: -1},
	'R': {arrow: '>', dx: 1},
}

// drawMoves draws the moves from the start, on floor cells only. It stops at a
// move that only a newer server knows.
func drawMoves(s Scene, letters string) {
	y := slices.IndexFunc(s, func(row []byte) bool { return bytes.IndexByte(row, 'S') >= 0 })
	if y < 0 {
		return
	}
	x := bytes.IndexByte(s[y], 'S')
	for _, letter := range letters {
		move, known := moves[letter]
		if !known || !s.has(y, x) {
			return
		}
		if s[y][x] != 'S' && s[y][x] != 'R' {
			s[y][x] = move.arrow
		}
		y, x = y+move.dy, x+move.dx
	}
}
