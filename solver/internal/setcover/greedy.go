package setcover

import (
	"container/heap"
	"context"
	"math/bits"
	"slices"
)

// greedy keeps adding the set that holds the most elements not yet covered, each
// counted with the set's favour if that is given. It returns a cover with no set
// to spare, unless ctx ends.
func (p *Problem) greedy(ctx context.Context, favour []float64) (cover []int32) {
	open := slices.Repeat([]uint64{^uint64(0)}, p.Elements/64+1)
	gain := func(s int32) float64 {
		n := 0
		for _, r := range p.set(s) {
			for i := r.First >> 6; i <= (r.End-1)>>6; i++ {
				n += bits.OnesCount64(open[i] & r.mask(i))
			}
		}
		if favour == nil {
			return float64(n)
		}
		const least = 0.01 // so that among sets without favour, size still decides
		return float64(n) * (favour[s] + least)
	}
	offers := make(offers, p.sets())
	for s := range p.sets() {
		offers[s] = offer{s, gain(s)}
	}
	heap.Init(&offers)
	// Gains only fall, so a set whose gain is still what it was is the best.
	for offers[0].gain > 0 && ctx.Err() == nil {
		best := &offers[0]
		now := gain(best.set)
		if now == best.gain {
			cover, now = append(cover, best.set), 0
			for e := range p.members(best.set) {
				open[e>>6] &^= 1 << (e & 63)
			}
		}
		best.gain = now
		heap.Fix(&offers, 0)
	}
	return p.withoutSpares(cover)
}

// mask returns the run's elements in word i of a bit set.
func (r Run) mask(i int32) uint64 {
	return ^uint64(0) << max(r.First-i<<6, 0) & (^uint64(0) >> max(i<<6+64-r.End, 0))
}

// withoutSpares drops sets until each is the only one to hold some element.
func (p *Problem) withoutSpares(cover []int32) []int32 {
	holders := make([]int32, p.Elements)
	for _, s := range cover {
		for e := range p.members(s) {
			holders[e]++
		}
	}
	slices.Reverse(cover) // the last to be picked have added least
	return slices.DeleteFunc(cover, func(s int32) bool {
		for e := range p.members(s) {
			if holders[e] == 1 {
				return false
			}
		}
		for e := range p.members(s) {
			holders[e]--
		}
		return true
	})
}

type offer struct {
	set  int32
	gain float64
}

// offers is a heap that never changes its length.
type offers []offer

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(a, b int) { o[a], o[b] = o[b], o[a] }
func (o offers) Less(a, b int) bool {
	return o[a].gain > o[b].gain || o[a].gain == o[b].gain && o[a].set < o[b].set
}
func (offers) Push(any) {}
func (offers) Pop() any { return nil }
