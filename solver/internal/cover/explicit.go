package cover

// A room that is small enough to list what every cell would light goes to package
// setcover as well. That gives a far better bound, and often a better cover.

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtrace/gridtrace/solver/internal/setcover"
	"github.com/gridtrace/gridtrace/solver/internal/wave"
)

// A room is listed if its cells, times the rows of a ball, are at most this many.
const maxListedRuns = 1_500_000

// listedEffort is that for a whole floor.
var listedEffort = setcover.Effort{Relaxation: 300_000_000, Search: 60_000_000, Exact: 300_000_000}

func (p Problem) ballRows() int { return min(2*p.Radius+1, p.Height) }

// refine returns a cover of r that is no larger than the one given, and a bound.
// The bound is 0 if r is too large.
func (f *floor) refine(ctx context.Context, r room, cover []int, share float64) ([]int, int, error) {
	if r.open.count(f.Open) > maxListedRuns/f.ballRows() {
		return cover, 0, nil
	}
	problem, positions := f.list(ctx, r)
	if problem == nil {
		return cover, 0, ctx.Err()
	}
	start := make([]int32, len(cover))
	for i, pos := range cover {
		set, _ := slices.BinarySearch(positions, pos)
		start[i] = int32(set)
	}
	part := func(whole int64) int64 { return int64(float64(whole) * share) }
	sets, bound, err := setcover.Solve(ctx, problem, start, setcover.Effort{
		Relaxation: part(listedEffort.Relaxation), Search: part(listedEffort.Search), Exact: part(listedEffort.Exact),
	})
	cover = cover[:0]
	for _, set := range sets {
		cover = append(cover, positions[set])
	}
	return cover, bound, err
}

// list returns the room's dark cells as elements, with a set for each position that
// lights any. It returns nil if they have too many runs, or if ctx ends.
func (f *floor) list(ctx context.Context, r room) (_ *setcover.Problem, positions []int) {
	before, count := map[int]int32{}, int32(0) // the room's dark cells before each word
	darkIn := map[int]uint64{}
	for _, p := range r.needs {
		before[p.Word], darkIn[p.Word] = count, p.Bits
		count += int32(bits.OnesCount64(p.Bits))
	}
	problem := &setcover.Problem{Elements: r.dark}
	var runs []setcover.Run
	for pos := range r.open.cells() {
		if ctx.Err() != nil || problem.Runs() > maxListedRuns {
			return nil, nil
		}
		ball := f.within(pos, f.Radius)
		slices.SortFunc(ball, func(a, b wave.Patch) int { return cmp.Compare(a.Word, b.Word) })
		runs = runs[:0]
		for _, p := range ball {
			runs = appendRuns(runs, p.Bits, darkIn[p.Word], before[p.Word])
		}
		if len(runs) > 0 {
			problem.Add(runs)
			positions = append(positions, pos)
		}
	}
	return problem, positions
}

// appendRuns appends the lit ones of a word's dark cells, which are numbered from first.
func appendRuns(runs []setcover.Run, lit, dark uint64, first int32) []setcover.Run {
	for w := lit & dark; w != 0; {
		lowest := w & -w
		// The run goes on up to the next dark cell that is not lit.
		stops := dark &^ lit &^ (lowest - 1)
		within := w & (stops&-stops - 1)
		start := first + int32(bits.OnesCount64(dark&(lowest-1)))
		runs = setcover.Append(runs, start)
		runs[len(runs)-1].End = start + int32(bits.OnesCount64(within))
		w &^= within
	}
	return runs
}
