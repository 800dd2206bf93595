package maze_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtrace/gridtrace/solver/maze"
)

func Example() {
	p, err := maze.New([]string{
		"S......E",
		"###R####",
	}, maze.Options{Details: true})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Steps, res.Moves)
	// Output: 9 RRRDURRRR
}

func ExamplePuzzle_Trace() {
	p, err := maze.New([]string{"S.RE"}, maze.Options{Timer: 3})
	if err != nil {
		log.Fatal(err)
	}
	err = p.Trace(context.Background(), func(e *maze.Event) error {
		fmt.Println("column", e.Cell.Col, "with", e.TimeLeft, "left")
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// column 1 with 3 left
	// column 2 with 2 left
	// column 3 with 3 left
	// column 4 with 2 left
}
