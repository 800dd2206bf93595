package main

import (
	"fmt"
	"time"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/testkit/mapgen"
	"github.com/gridtrace/gridtrace/internal/testkit/oracle"
)

// domination returns the fewest radius-1 lamps on an open square (OEIS A104519).
func domination(side int) int {
	if small := []int{0, 1, 2, 3, 4, 7, 10, 12, 16, 20, 24, 29, 35, 40, 47, 53}; side < len(small) {
		return small[side]
	}
	return (side+2)*(side+2)/5 - 4
}

// smallFloors returns rooms, caves, rubble and open floors of 100 to 400 cells.
func smallFloors() (floors [][]string) {
	for i, side := range []int{10, 13, 16, 18, 20} {
		seed, walls := uint64(i), mapgen.Share{Symbol: '#', Fraction: 0.2}
		floors = append(floors, mapgen.Rooms(seed, side), mapgen.Caves(seed, side), mapgen.Scatter(seed, side, side, walls), mapgen.Scatter(seed, side-1, side+1))
	}
	return floors
}

func (b *bench) placements() {
	server, client := b.serve()
	place := func(req *pb.PlaceLightsRequest) (count, bound int, seconds float64) {
		began := time.Now()
		res := must(client.PlaceLights(ctx, req))
		return int(res.GetCount()), int(res.GetLowerBound()), time.Since(began).Seconds()
	}

	header("open squares, radius 1", "optimal", "most above the optimum", "greedy, at most", "slowest")
	for _, c := range []struct{ from, to int }{{1, 16}, {17, 30}} {
		optimal, excess, greedyExcess, slowest := 0, 0.0, 0.0, 0.0
		for side := c.from; side <= c.to; side++ {
			count, _, seconds := place(&pb.PlaceLightsRequest{Floor: &pb.SolveLightRequest{Height: int32(side), Width: int32(side)}, Radius: new(int32(1))})
			above := func(n int) float64 { return 100 * float64(n-domination(side)) / float64(domination(side)) }
			if count == domination(side) {
				optimal++
			}
			greedy := oracle.Light{Rows: mapgen.Scatter(0, side, side)}.Greedy(oracle.Source{Radius: 1})
			excess, greedyExcess, slowest = max(excess, above(count)), max(greedyExcess, above(greedy)), max(slowest, seconds)
		}
		row(fmt.Sprintf("sides %d to %d", c.from, c.to), fmt.Sprintf("%d of %d", optimal, c.to-c.from+1),
			fmt.Sprintf("%.1f%%", excess), fmt.Sprintf("%.0f%%", greedyExcess),
			ms(slowest))
	}

	header("floors of up to 400 cells", "count equal to the bound", "slowest")
	for _, ruleset := range []pb.Ruleset{pb.Ruleset_RULESET_CLASSIC, pb.Ruleset_RULESET_MINECRAFT_1_17, pb.Ruleset_RULESET_MINECRAFT_1_18} {
		floors, proven, slowest := smallFloors(), 0, 0.0
		for _, rows := range floors {
			count, bound, seconds := place(&pb.PlaceLightsRequest{Floor: &pb.SolveLightRequest{Rows: rows, Ruleset: ruleset}})
			if slowest = max(slowest, seconds); count == bound {
				proven++
			}
		}
		row("`"+ruleset.String()+"`", fmt.Sprintf("%d of %d", proven, len(floors)), ms(slowest))
	}

	header("Minecraft 1.18 torches", "count", "lower bound", "above it", "plain greedy", "fewer", "time")
	torches := func(rows []string) *pb.PlaceLightsRequest {
		return &pb.PlaceLightsRequest{Floor: &pb.SolveLightRequest{Rows: rows, Ruleset: pb.Ruleset_RULESET_MINECRAFT_1_18}}
	}
	for i, rows := range [][]string{mapgen.Rooms(1, 200), mapgen.Rooms(2, 200), mapgen.Caves(1, 200), mapgen.Caves(2, 200)} {
		count, bound, seconds := place(torches(rows))
		greedy := oracle.Light{Rows: rows}.Greedy(oracle.Source{Radius: 13})
		fewer := 100 * float64(greedy-count) / float64(greedy)
		gap := 100 * float64(count-bound) / float64(bound)
		row(fmt.Sprintf("200 x 200 %s, seed %d", []string{"rooms", "caves"}[i/2], 1+i%2), count, bound, fmt.Sprintf("%.1f%%", gap), greedy,
			fmt.Sprintf("%.0f%%", fewer), ms(seconds))
	}
	count, bound, seconds := place(torches(mapgen.Scatter(0, 1000, 1000)))
	peak := must(server.PeakMiB())
	row("1000 x 1000 open", fmt.Sprint(count), bound, fmt.Sprintf("%.1f%%", 100*float64(count-bound)/float64(bound)), "not run", "",
		fmt.Sprintf("%s, %d MiB", ms(seconds), peak))
}
