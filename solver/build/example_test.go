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
	placement, err := p.Place(context.Background(), build.PlaceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("dark:", res.Dark)
	fmt.Println("torches:", len(placement.Torches), "of at least", placement.LowerBound)
	// Output:
	// dark: [{10 64 0} {12 64 0}]
	// torches: 1 of at least 1
}
