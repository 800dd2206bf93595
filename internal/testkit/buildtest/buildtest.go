// Package buildtest turns a generated build into what the solver and the service
// take. It is apart from mapgen because the solver's own tests import that.
package buildtest

import (
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/solver/build"
)

// Blocks returns the blocks of a build whose lowest corner is 0,0,0.
func Blocks(b mapgen.Build) build.Blocks {
	x, y, z := b.Size()
	box := build.Box{Max: build.Position{X: x - 1, Y: y - 1, Z: z - 1}}
	return build.Blocks{Box: box, Palette: mapgen.Palette, Indexes: b.Indexes()}
}

// Request returns the request for the same [Blocks].
func Request(b mapgen.Build) *pb.SolveBuildRequest {
	blocks := Blocks(b)
	far := blocks.Box.Max
	box := &pb.Box{Min: new(pb.Position), Max: &pb.Position{X: new(int32(far.X)), Y: new(int32(far.Y)), Z: new(int32(far.Z))}}
	return &pb.SolveBuildRequest{Box: box, Palette: blocks.Palette, Blocks: blocks.Indexes}
}
