package blast_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtrace/gridtrace/solver/blast"
	"github.com/gridtrace/gridtrace/solver/grid"
)

func Example() {
	p, err := blast.New([]string{"*.*.+."}, blast.Options{
		Power: 2, Delay: 1,
		Bombs: []blast.Bomb{{Cell: grid.Cell{Row: 1, Col: 1}, Lit: true, Fuse: 3}},
	})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range res.Waves {
		fmt.Println("tick", w.Tick, "burns", len(w.Burned), "cells and destroys", w.Crates)
	}
	// Output:
	// tick 3 burns 3 cells and destroys []
	// tick 4 burns 5 cells and destroys [{1 5}]
}

func ExamplePuzzle_Trace() {
	p, err := blast.New([]string{"**"}, blast.Options{
		Delay: 2,
		Bombs: []blast.Bomb{{Cell: grid.Cell{Row: 1, Col: 1}, Lit: true, Fuse: 3}},
	})
	if err != nil {
		log.Fatal(err)
	}
	err = p.Trace(context.Background(), func(e *blast.Event) error {
		fmt.Println("column", e.Cell.Col, "at tick", e.Tick)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// column 1 at tick 3
	// column 2 at tick 5
}
