package judge_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtrace/gridtrace/solver/judge"
	"github.com/gridtrace/gridtrace/solver/maze"
)

func ExampleMazes() {
	const text = "2\n" + "1 3\n2 1 3\n" + "1 3\n2 0 3\n"
	for p, err := range judge.Mazes(text, maze.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		res, err := p.Solve(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(res.Steps)
	}
	// Output:
	// 2
	// -1
}
