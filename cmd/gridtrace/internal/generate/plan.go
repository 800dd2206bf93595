package generate

import "iter"

// SmallWords is how many words an input may have and still be followed by hand.
// That is a grid of 25 cells with its header.
const SmallWords = 28

// mazesInAFile is enough to show state that is left over from an earlier case.
const mazesInAFile = 10

// A stage is a number of inputs of about one size.
type stage struct {
	side   int // the longer side is over half of this, and at most this
	cells  int // at most, unless it is 0
	inputs int
	cases  int // in each input; 0 means 1
}

// draw returns a size. It grows after many tries, for a shape that needs more room.
func (s stage) draw(r *random, tries int, p *Problem) (height, width int) {
	side := min(s.side+tries/8, p.MaxSide)
	long := r.between(side/2+1, side)
	if p.square || side <= 2 {
		long = r.between(side/2, side)
	}
	short := long
	if s.cells > 0 {
		short = min(long, s.cells/long)
	}
	if !p.square {
		short = max(r.between(1, short), r.between(1, short))
	}
	if r.percent(50) {
		return short, long
	}
	return long, short
}

func (s stage) isSmall() bool {
	return s.side*s.side < SmallWords || s.cells > 0 && s.cells < SmallWords
}

// Trials yields the inputs to try a program on after the samples. They grow from
// the smallest to the judge's limits, in every shape.
func (p *Problem) Trials(seed uint64) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		r := newRandom(seed, 1)
		for _, s := range p.stages {
			if !p.yieldStage(r, s, yield) {
				return
			}
		}
		for _, s := range p.extremes {
			if !yield(p.input(r, s, 0, nil)) {
				return
			}
		}
	}
}

// TrialCount returns how many inputs Trials yields.
func (p *Problem) TrialCount() int {
	count := len(p.extremes)
	for _, s := range p.stages {
		count += s.inputs
	}
	return count
}

// SmallTrials yields more inputs like the first of Trials, whose cases are small.
func (p *Problem) SmallTrials(seed uint64) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		r := newRandom(seed, 2)
		for _, s := range p.stages {
			if !s.isSmall() || !p.yieldStage(r, s, yield) {
				return
			}
		}
	}
}

// yieldStage makes every other case plain random, since the shapes are only for
// the faults that are known.
func (p *Problem) yieldStage(r *random, s stage, yield func(Input) bool) bool {
	made := 0
	for range s.inputs {
		in := make(Input, max(s.cases, 1))
		for i := range in {
			turn := made % 2 * (made/2%(len(p.Shapes)-1) + 1)
			in[i] = p.input(r, Spec{}, turn, func() stage { return s })[0]
			made++
		}
		if !yield(in) {
			return false
		}
	}
	return true
}

// Set returns the inputs of so many files for a judge. Without a size they grow,
// and the last third are at the judge's limit. Without a shape they take turns.
func (p *Problem) Set(seed uint64, s Spec, files int) (iter.Seq[Input], error) {
	if p.Several {
		s.Cases = mazesInAFile
	}
	if err := p.validate(s); err != nil {
		return nil, err
	}
	growing := files - (files+2)/3
	return func(yield func(Input) bool) {
		r := newRandom(seed, 3)
		for i := range files {
			one := s
			if s.Height == 0 && i >= growing {
				one.Height, one.Width = p.MaxSide, p.MaxSide
			}
			// Counting down gives the largest files the first shapes after the random one.
			if !yield(p.input(r, one, files-i, func() stage { return p.stages[i*len(p.stages)/growing] })) {
				return
			}
		}
	}, nil
}
