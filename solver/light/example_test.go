package light_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gridtrace/gridtrace/solver/light"
)

func Example() {
	p, err := light.New([]string{
		"T#...",
		".....",
	}, light.Options{Details: true})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d dark\n%s\n", res.Dark, strings.Join(res.Rows, "\n"))
	// Output:
	// 6 dark
	// +#...
	// ++...
}

func ExamplePuzzle_Trace() {
	p, err := light.New([]string{"T..."}, light.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = p.Trace(context.Background(), func(e *light.Event) error {
		fmt.Println("column", e.Cell.Col, "at level", e.Level)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// column 1 at level 3
	// column 2 at level 2
	// column 3 at level 1
}

func ExamplePuzzle_Place() {
	p, err := light.New(nil, light.Options{Height: 1, Width: 10})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Place(context.Background(), light.PlaceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Cells, "and no fewer than", res.LowerBound)
	// Output: [{1 3} {1 8}] and no fewer than 2
}
