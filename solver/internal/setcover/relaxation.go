package setcover

// The relaxation may take any amount of each set, as long as every element is
// supplied at least 1 in all. Its dual gives each element a price such that no
// set's prices add up to more than 1. Each set of a cover then pays for 1 at most,
// so the sum of all prices is a lower bound.
//
// Both are found together, by multiplying: a set's amount by its load, which is the
// sum of its prices, and an element's price by the inverse of its supply. Using the
// supply that the last change points to, and not the present one, damps the
// circling that would follow otherwise (Chambolle and Pock, 2011). The prices never
// fit exactly, so the bound comes from a copy that is scaled until they do.

import (
	"context"
	"math"
	"slices"
)

const (
	// Amounts and prices stay above these, from where they can still grow back.
	leastAmount, leastPrice = 1e-5, 1e-9
	// Most sets soon sink to the least amount. They are looked at only once in so
	// many rounds, to see whether they have become worth having.
	roundsPerReview  = 16
	reviewsPerBound  = 8
	maxRounds        = 6000
	roundingErrorCap = 1e-6
)

type relaxation struct {
	*Problem
	amounts, loads   []float64 // by set
	prices, supplies []float64 // by element; a price of 0 means that it need not be covered
	active           []int32   // the sets that count in a round
	work             int64

	sums []float64 // scratch, by element
	fit  []float64 // the prices of the last bound
}

func newRelaxation(p *Problem) *relaxation {
	r := &relaxation{
		Problem: p, amounts: make([]float64, p.sets()), loads: make([]float64, p.sets()),
		prices: make([]float64, p.Elements), supplies: make([]float64, p.Elements),
		sums: make([]float64, p.Elements+1), fit: make([]float64, p.Elements),
	}
	for s := range r.amounts {
		r.amounts[s] = float64(p.Elements) / float64(p.entries)
	}
	for e := range r.prices {
		r.prices[e] = float64(p.sets()) / float64(p.entries)
	}
	return r
}

func (p *Problem) allSets() []int32 {
	all := make([]int32, p.sets())
	for s := range all {
		all[s] = int32(s)
	}
	return all
}

// solve returns the best bound that it finds, and stops early at enough.
func (r *relaxation) solve(ctx context.Context, effort int64, enough int) (bound int) {
	all := r.allSets()
	for reviews := 1; ctx.Err() == nil; reviews++ {
		r.review(all)
		last := r.work > effort || reviews*roundsPerReview >= maxRounds
		if !last && reviews%reviewsPerBound != 0 {
			continue
		}
		bound = max(bound, roundUp(r.bound(all)))
		// No bound can be above a solution of the relaxation.
		if last || bound >= min(enough, roundUp(r.total())) {
			break
		}
	}
	return bound
}

func roundUp(bound float64) int { return int(math.Ceil(bound - roundingErrorCap)) }

// review picks the active sets anew from those that are allowed, and runs some rounds.
func (r *relaxation) review(allowed []int32) {
	r.sumLoads(r.prices, allowed)
	r.active = r.active[:0]
	for _, s := range allowed {
		if r.amounts[s] > leastAmount || r.loads[s] > 0.99 {
			r.active = append(r.active, s)
		}
	}
	r.sumSupplies()
	copy(r.supplies, r.sums)
	for range roundsPerReview {
		for _, s := range r.active {
			r.amounts[s] = max(r.amounts[s]*limited(r.loads[s]), leastAmount)
		}
		r.sumSupplies()
		for e, supply := range r.sums[:r.Elements] {
			if r.prices[e] > 0 {
				r.prices[e] = max(r.prices[e]*limited(r.supplies[e]/(supply*supply)), leastPrice)
			}
			r.supplies[e] = supply
		}
		r.sumLoads(r.prices, r.active)
	}
}

// limited keeps one round from changing a value wildly.
func limited(factor float64) float64 {
	switch {
	case factor > 2:
		return 2
	case factor < 0.5:
		return 0.5
	}
	return factor
}

// sumLoads sets the loads of some sets, from the differences of running sums.
func (r *relaxation) sumLoads(prices []float64, sets []int32) {
	sums, sum := r.sums, 0.0
	sums[0] = 0
	for e, price := range prices {
		sum += price
		sums[e+1] = sum
	}
	for _, s := range sets {
		load, runs := 0.0, r.set(s)
		for _, run := range runs {
			load += sums[run.End] - sums[run.First]
		}
		r.loads[s] = load
		r.work += int64(len(runs)) + 2
	}
	r.work += int64(r.Elements)
}

// sumSupplies leaves in sums what the active sets supply to each element.
func (r *relaxation) sumSupplies() {
	sums := r.sums
	clear(sums)
	for _, s := range r.active {
		amount, runs := r.amounts[s], r.set(s)
		for _, run := range runs {
			sums[run.First] += amount
			sums[run.End] -= amount
		}
		r.work += 2*int64(len(runs)) + 2
	}
	sum := leastAmount // which keeps an element that no active set holds from dividing by 0
	for e, change := range sums {
		sum += change
		sums[e] = sum
	}
	r.work += 4 * int64(r.Elements)
}

// total returns the size of the amounts, scaled up until they supply every element.
func (r *relaxation) total() float64 {
	sum := 0.0
	for _, s := range r.active {
		sum += r.amounts[s]
	}
	return sum / slices.Min(r.supplies)
}

// bound makes the prices fit the allowed sets, and returns their sum. It leaves
// them in fit, and their loads in loads.
func (r *relaxation) bound(allowed []int32) (sum float64) {
	copy(r.fit, r.prices)
	// Dividing each price by the greatest load among its sets makes all of them fit.
	// Doing it again raises the prices whose sets then have room. Sets that are far
	// from full are spared the work: no price is raised enough to fill them.
	for _, farFromFull := range []float64{0.98, 0.9, 0.9} {
		r.sumLoads(r.fit, allowed)
		greatest := r.sums[:r.Elements]
		for e := range greatest {
			greatest[e] = farFromFull
		}
		for _, s := range allowed {
			if load := r.loads[s]; load > farFromFull {
				r.raise(greatest, s, load)
			}
		}
		for e := range r.fit {
			r.fit[e] /= greatest[e]
		}
	}
	r.sumLoads(r.fit, allowed)
	for _, price := range r.fit {
		sum += price
	}
	// The loads carry the rounding errors of long sums.
	most := 1.0
	for _, s := range allowed {
		most = max(most, r.loads[s])
	}
	return sum / most * (1 - 1e-9)
}

func (r *relaxation) raise(greatest []float64, s int32, load float64) {
	for _, run := range r.set(s) {
		values := greatest[run.First:run.End]
		for i, value := range values {
			if value < load {
				values[i] = load
			}
		}
		r.work += int64(len(values)) + 1
	}
}
