package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// maxDark is the most dark spots that a response lists.
const maxDark = 200_000

// A BuildTotal adds up the results for areas that do not overlap, into the result
// that one call for them all would give.
type BuildTotal struct{ buildResult }

// NewBuildTotal returns the total of no areas.
func NewBuildTotal() BuildTotal {
	return BuildTotal{buildResult{&pb.SolveBuildResponse{Spots: new(int32), DarkSpots: new(int32)}}}
}

// Add takes the result of a build.
func (t BuildTotal) Add(res Result) error {
	part, _ := res.(buildResult)
	if part.GetSpots() > math.MaxInt32-t.GetSpots() {
		return errors.New("it has more spots than 32 bits can count; solve its regions one by one")
	}
	*t.Spots += part.GetSpots()
	*t.DarkSpots += part.GetDarkSpots()
	t.UnknownBlocks = slices.Compact(slices.Sorted(slices.Values(append(t.UnknownBlocks, part.GetUnknownBlocks()...))))
	// A copy does not keep alive the whole list that its original was allocated with.
	for _, p := range part.GetDark() {
		t.Dark = append(t.Dark, &pb.Position{X: new(p.GetX()), Y: new(p.GetY()), Z: new(p.GetZ())})
	}
	slices.SortFunc(t.Dark, func(a, b *pb.Position) int {
		return cmp.Or(cmp.Compare(a.GetY(), b.GetY()), cmp.Compare(a.GetZ(), b.GetZ()), cmp.Compare(a.GetX(), b.GetX()))
	})
	t.Dark = slices.Delete(t.Dark, min(len(t.Dark), maxDark), len(t.Dark))
	return nil
}

// List returns the total in words, and then each dark spot's x, y and z on a line.
// The areas together are too large to draw.
func (t BuildTotal) List() string {
	var text strings.Builder
	text.WriteString(t.Sentence() + "\n")
	for _, p := range t.GetDark() {
		fmt.Fprintln(&text, p.GetX(), p.GetY(), p.GetZ())
	}
	return text.String() + t.unlisted(true)
}
