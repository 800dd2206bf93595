package build_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtrace/gridtrace/solver/build"
)

func Example() {
	// A path of three blocks, one of them a slab, with air above.
	p, err := build.New(build.Blocks{
		Box:     build.Box{Min: build.Position{X: 10, Y: 63}, Max: build.Position{X: 12, Y: 64}},
		Palette: []string{"minecraft:air", "minecraft:stone", "minecraft:oak_slab[type=bottom]"},
		Indexes: []uint32{1, 2, 1, 0, 0, 0},
	}, build.Options{Details: true})
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("dark:", res.Dark)
	// Output:
	// dark: [{10 64 0} {12 64 0}]
}

func ExamplePuzzle_Trace() {
	p, err := build.New(build.Blocks{
		Box:     build.Box{Max: build.Position{X: 2}},
		Palette: []string{"torch", "air", "stone"},
		Indexes: []uint32{0, 1, 2},
	}, build.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = p.Trace(context.Background(), func(e *build.Event) error {
		fmt.Println("column", e.Cell.Col, "at level", e.Level)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// column 1 at level 14
	// column 2 at level 13
}

func ExamplePuzzle_Place() {
	// A path of three blocks, with air above.
	p, err := build.New(build.Blocks{
		Box:     build.Box{Max: build.Position{X: 2, Y: 1}},
		Palette: []string{"air", "stone"},
		Indexes: []uint32{1, 1, 1, 0, 0, 0},
	}, build.Options{})
	if err != nil {
		log.Fatal(err)
	}
	placement, err := p.Place(context.Background(), build.PlaceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("torches:", len(placement.Torches), "of at least", placement.LowerBound)
	// Output: torches: 1 of at least 1
}
