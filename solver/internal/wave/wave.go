// Package wave spreads light over a bit grid one step at a time, touching only
// the words that the front is in. A step costs O(words in the front), so a whole
// flood costs O(cells) at most, whatever its radius.
package wave

import "github.com/gridtrace/gridtrace/solver/internal/bitgrid"

// A Patch is some cells of one word of a plane.
type Patch struct {
	Word int
	Bits uint64
}

// A Wave is a flood in progress.
type Wave struct {
	stride  int
	square  bool
	open    bitgrid.Plane
	reached bitgrid.Plane
	fresh   bitgrid.Plane // reached since the last step
	touched []int32       // the words of fresh that are not zero
	front   []Patch
}

// New returns a wave over the open cells. With square it also steps diagonally,
// but not between two walls. It collects cells in reached and works in spare;
// both must be empty.
func New(layout bitgrid.Layout, square bool, open, reached, spare bitgrid.Plane) *Wave {
	return &Wave{stride: layout.Stride, square: square, open: open, reached: reached, fresh: spare}
}

// Bytes returns the most memory that a wave takes beside its planes: two lists
// that may grow to an entry a word.
func Bytes(layout bitgrid.Layout) int64 { return 4 * layout.PlaneBytes() }

// Add reaches the open ones of some cells of a word.
func (w *Wave) Add(word int, cells uint64) {
	if cells &= w.open[word] &^ w.reached[word]; cells != 0 {
		if w.fresh[word] == 0 {
			w.touched = append(w.touched, int32(word))
		}
		w.reached[word] |= cells
		w.fresh[word] |= cells
	}
}

// Done reports whether further steps would reach nothing.
func (w *Wave) Done() bool { return len(w.touched) == 0 }

// Step reaches the cells next to those reached since the last step.
func (w *Wave) Step() {
	w.takeFront()
	w.spread()
}

func (w *Wave) takeFront() {
	w.front = w.front[:0]
	for _, word := range w.touched {
		w.front = append(w.front, Patch{Word: int(word), Bits: w.fresh[word]})
		w.fresh[word] = 0
	}
	w.touched = w.touched[:0]
}

func (w *Wave) spread() {
	for _, p := range w.front {
		up, down := p.Word-w.stride, p.Word+w.stride
		w.sideways(p.Word, p.Bits)
		if !w.square {
			w.Add(up, p.Bits)
			w.Add(down, p.Bits)
			continue
		}
		// A diagonal step is two straight ones, in either order.
		w.sideways(up, p.Bits&w.open[up])
		w.sideways(down, p.Bits&w.open[down])
		w.upAndDown(p.Word, p.Bits<<1|p.Bits>>1)
		w.upAndDown(p.Word-1, p.Bits<<63)
		w.upAndDown(p.Word+1, p.Bits>>63)
	}
}

func (w *Wave) sideways(word int, cells uint64) {
	w.Add(word, cells|cells<<1|cells>>1)
	if cells<<63|cells>>63 != 0 {
		w.Add(word-1, cells<<63)
		w.Add(word+1, cells>>63)
	}
}

func (w *Wave) upAndDown(word int, cells uint64) {
	if cells &= w.open[word]; cells != 0 {
		w.Add(word-w.stride, cells)
		w.Add(word+w.stride, cells)
	}
}

// Ball appends the cells within radius steps of pos to ball, one patch a word,
// and returns it with the number of patches that it handled on the way. The wave
// must be empty, and is left so.
func (w *Wave) Ball(ball []Patch, pos, radius int) (_ []Patch, work int) {
	first := len(ball)
	w.Add(pos>>6, 1<<(pos&63))
	for ; !w.Done(); radius-- {
		w.takeFront()
		work += len(w.front)
		for _, p := range w.front {
			if p.Bits == w.reached[p.Word] {
				ball = append(ball, p)
			}
		}
		if radius > 0 {
			w.spread()
		}
	}
	for i := first; i < len(ball); i++ {
		ball[i].Bits, w.reached[ball[i].Word] = w.reached[ball[i].Word], 0
	}
	return ball, work
}
