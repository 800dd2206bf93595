package generate

import "math/rand/v2"

// random draws the same numbers on every platform and with every version of Go.
// That is why it takes only raw bits from the library, and uses no floating point.
type random struct{ bits *rand.PCG }

// newRandom returns one of a seed's independent streams.
func newRandom(seed uint64, stream int) *random {
	return &random{rand.NewPCG(seed, uint64(stream))}
}

func (r *random) below(n int) int { return int(r.bits.Uint64() % uint64(n)) }

// between includes both ends.
func (r *random) between(low, high int) int { return low + r.below(high-low+1) }

func (r *random) percent(chance int) bool { return r.below(100) < chance }

func pick[T any](r *random, choices ...T) T { return choices[r.below(len(choices))] }

func shuffle[T any](r *random, list []T) {
	for i := range list {
		j := r.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
