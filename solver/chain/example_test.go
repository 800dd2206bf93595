package chain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtrace/gridtrace/solver/chain"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func Example() {
	p, err := chain.New([]string{"*.*.*#*"}, chain.Options{
		Bombs:   []chain.Bomb{{Cell: grid.Cell{Row: 1, Col: 5}, Power: 4}},
		Details: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range res.Chains {
		fmt.Println("column", c.Trigger.Col, "sets off", c.Size)
	}
	// Output:
	// column 5 sets off 3
	// column 7 sets off 1
}

func ExamplePuzzle_Trace() {
	p, err := chain.New([]string{"**.*"}, chain.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = p.Trace(context.Background(), func(e *chain.Event) error {
		fmt.Println("column", e.Cell.Col, "in chain", e.Chain)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// column 1 in chain 1
	// column 2 in chain 1
	// column 4 in chain 2
}
