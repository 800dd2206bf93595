package setcover

// Branch and bound looks for a cover with one set fewer than the best. It takes the
// open element with the fewest sets, and tries each of them in turn, ruling it out
// for the later tries. The relaxation of what is left cuts most branches short. It
// also rules out each set whose load is so far below 1 that taking it would lift
// the bound to the best cover's size.

import (
	"cmp"
	"context"
	"slices"
)

// Larger problems are hopeless, and each level of the search keeps a copy of the
// relaxation.
const (
	maxExactSize  = 8000 // elements and sets together
	maxExactDepth = 128
)

type exact struct {
	*relaxation
	ctx    context.Context //nolint:containedctx // it lives for one call
	effort int64
	picked []int32
	best   []int32
	bound  int
}

// solveExactly returns the best cover that it knows, and a bound, which is that
// cover's size unless the effort has run out.
func solveExactly(ctx context.Context, r *relaxation, best []int32, bound int, effort int64) ([]int32, int) {
	x := exact{relaxation: r, ctx: ctx, effort: r.work + effort, best: best, bound: bound}
	if x.branch(r.allSets()) {
		bound = len(x.best)
	}
	return r.withoutSpares(x.best), bound
}

// branch searches all ways to complete the picked sets from the allowed ones, and
// reports whether it got to the end.
func (x *exact) branch(allowed []int32) bool {
	if !slices.ContainsFunc(x.prices, func(price float64) bool { return price > 0 }) {
		x.best = slices.Clone(x.picked)
		return true
	}
	allowed, possible := x.narrow(allowed)
	if !possible {
		return true
	}
	prices, amounts := slices.Clone(x.prices), slices.Clone(x.amounts)
	for _, s := range x.choices(allowed) {
		if len(x.best) == x.bound || len(x.picked)+1 >= len(x.best) {
			return true
		}
		if x.work > x.effort || x.ctx.Err() != nil {
			return false
		}
		allowed = slices.DeleteFunc(allowed, func(other int32) bool { return other == s })
		for e := range x.members(s) {
			x.prices[e] = 0
		}
		x.picked = append(x.picked, s)
		finished := x.branch(allowed)
		x.picked = x.picked[:len(x.picked)-1]
		if !finished {
			return false
		}
		copy(x.prices, prices)
		copy(x.amounts, amounts)
	}
	return true
}

// narrow returns a copy of the allowed sets without those that cannot be part of a
// better cover, and whether there can be one.
func (x *exact) narrow(allowed []int32) (_ []int32, possible bool) {
	const reviews = 3
	room := float64(len(x.best) - 1 - len(x.picked))
	allowed = slices.Clone(allowed)
	for range reviews {
		if _, holders := x.rarest(allowed); holders == 0 {
			return nil, false
		}
		x.review(allowed)
		slack := room - x.relaxation.bound(allowed) + roundingErrorCap
		if slack < 0 {
			return nil, false
		}
		allowed = slices.DeleteFunc(allowed, func(s int32) bool { return 1-x.loads[s] > slack })
	}
	return allowed, true
}

// rarest returns the open element that the fewest allowed sets hold, and their
// number. Among equals it takes the dearest.
func (x *exact) rarest(allowed []int32) (rarest int32, holders int) {
	changes := x.sums
	clear(changes)
	for _, s := range allowed {
		for _, r := range x.set(s) {
			changes[r.First]++
			changes[r.End]--
		}
		x.work += 2 * int64(len(x.set(s)))
	}
	count, holders := 0, len(allowed)+1
	for e, price := range x.prices {
		count += int(changes[e])
		if price > 0 && (count < holders || count == holders && price > x.prices[rarest]) {
			rarest, holders = int32(e), count
		}
	}
	return rarest, holders
}

// choices returns the allowed sets that hold the rarest element, the most promising
// first. It leaves out a set if an earlier one holds all its open elements.
func (x *exact) choices(allowed []int32) []int32 {
	rarest, _ := x.rarest(allowed)
	var holders []int32
	for _, s := range allowed {
		if Contains(x.set(s), []Run{{rarest, rarest + 1}}) {
			holders = append(holders, s)
		}
	}
	slices.SortStableFunc(holders, func(a, b int32) int { return cmp.Compare(x.amounts[b], x.amounts[a]) })
	var choices []int32
	var open []Run
	for _, s := range holders {
		open = open[:0]
		for e := range x.members(s) {
			if x.prices[e] > 0 {
				open = Append(open, e)
			}
		}
		x.work += size(x.set(s)) + int64(len(choices)*len(open))
		if !slices.ContainsFunc(choices, func(earlier int32) bool { return Contains(x.set(earlier), open) }) {
			choices = append(choices, s)
		}
	}
	return choices
}
