package cli

import (
	"bytes"
	"context"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/client"
)

type solveCommand struct {
	Flags puzzleFlags `embed:""`
	JSON  bool        `help:"Print each case's response as a line of JSON."`
}

func (*solveCommand) Help() string {
	return `Prints what a judge expects: one answer a line and nothing else.

Examples:

	gridtrace solve maze examples/maze.txt
	gridtrace solve maze examples/maze.txt --timer 7 --details
	echo '*.*' | gridtrace solve chain --map --power 2 --json`
}

func (c *solveCommand) Run(ctx context.Context, streams Streams) error {
	tuneCollectorForOneAnswer()
	source, solver, err := c.Flags.open(streams)
	if err != nil {
		return err
	}
	defer solver.Close()
	var out bytes.Buffer // so that a late error leaves no partial answer
	if source.IsJudgeText() && !c.JSON && !c.Flags.changeRequests() {
		err = solveText(ctx, solver, source, &out)
	} else {
		err = c.solveCases(ctx, solver, source, &out)
	}
	if err == nil {
		_, err = out.WriteTo(streams.Out)
	}
	return err
}

func solveText(ctx context.Context, solver client.Solver, source input.Source, out *bytes.Buffer) error {
	res, err := solver.SolveText(ctx, &pb.SolveTextRequest{Puzzle: source.Puzzle, Text: source.Text})
	for _, answer := range res.GetAnswers() {
		fmt.Fprintln(out, answer)
	}
	return suggestMap(source, err)
}

func (c *solveCommand) solveCases(ctx context.Context, solver client.Solver, source input.Source, out *bytes.Buffer) error {
	cases, err := c.Flags.cases(source)
	if err != nil {
		return err
	}
	for i, req := range cases {
		result, response, err := solve(ctx, solver, req)
		if err != nil {
			return err
		}
		switch {
		case c.JSON:
			if err := render.JSON(out, response); err != nil {
				return err
			}
		case *details(req):
			scene, err := render.NewScene(req)
			if err != nil {
				return err
			}
			if i > 0 {
				fmt.Fprintln(out)
			}
			out.WriteString(scene.Explain(result))
		default:
			fmt.Fprintln(out, render.Number(result))
		}
	}
	return nil
}

// solve makes the Solve call for the puzzle of req. It returns the response as
// it is, and as the summary that the renderers take.
func solve(ctx context.Context, solver client.Solver, req *pb.TraceRequest) (*pb.TraceSummary, proto.Message, error) {
	switch {
	case req.GetChain() != nil:
		res, err := solver.SolveChain(ctx, req.GetChain())
		return &pb.TraceSummary{Result: &pb.TraceSummary_Chain{Chain: res}}, res, err
	case req.GetMaze() != nil:
		res, err := solver.SolveMaze(ctx, req.GetMaze())
		return &pb.TraceSummary{Result: &pb.TraceSummary_Maze{Maze: res}}, res, err
	}
	res, err := solver.SolveLight(ctx, req.GetLight())
	return &pb.TraceSummary{Result: &pb.TraceSummary_Light{Light: res}}, res, err
}
