package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridtrace/gridtrace/solver/grid"
)

// A Spec says what input to make. The seed decides whatever is left at zero.
type Spec struct {
	Shape         string
	Height, Width int // may be over the judge's limit
	Cases         int // 0 means 1
	Power         int // of a chain
}

// New returns the input of a seed. Without a shape, it is plain random.
func (p *Problem) New(seed uint64, s Spec) (Input, error) {
	s.Shape = cmp.Or(s.Shape, p.Shapes[0].Name)
	if err := p.validate(s); err != nil {
		return nil, err
	}
	r := newRandom(seed, 0)
	return p.input(r, s, 0, func() stage { return pick(r, append(slices.Clip(p.stages), stage{side: p.MaxSide})...) }), nil
}

// ShapeNames returns the names of the shapes, with commas between them.
func (p *Problem) ShapeNames() string {
	var names []string
	for _, shape := range p.Shapes {
		names = append(names, shape.Name)
	}
	return strings.Join(names, ", ")
}

func (p *Problem) shape(name string) (Shape, bool) {
	i := slices.IndexFunc(p.Shapes, func(s Shape) bool { return s.Name == name })
	return p.Shapes[max(i, 0)], i >= 0
}

// validate returns an error unless the spec can be made, and solved within the default limits.
func (p *Problem) validate(s Spec) error {
	limits := grid.Limits{}.Effective()
	shape, known := p.shape(cmp.Or(s.Shape, p.Shapes[0].Name))
	s.Height, s.Width = cmp.Or(s.Height, p.MaxSide), cmp.Or(s.Width, p.MaxSide)
	switch {
	case !known:
		return fmt.Errorf("%s has no shape %q; its shapes are %s", p.Name, s.Shape, p.ShapeNames())
	case p.square && s.Height != s.Width:
		return fmt.Errorf("the floor of %s is square, so its size cannot be %dx%d", p.Name, s.Height, s.Width)
	case max(s.Height, s.Width) > limits.Side:
		return fmt.Errorf("a side may have up to %d cells", limits.Side)
	case s.Cases > limits.Listed:
		return fmt.Errorf("a text may have up to %d cases", limits.Listed)
	case int64(s.Height)*int64(s.Width)*int64(max(s.Cases, 1)) > int64(limits.Cells):
		return fmt.Errorf("a text may have up to %d cells, all its cases together", limits.Cells)
	}
	// No shape needs more than this, and trying it costs less than trying the whole size.
	s.Height, s.Width = min(s.Height, mazeMaxSide), min(s.Width, mazeMaxSide)
	if _, fits := shape.build(newRandom(0, 0), s); !fits {
		return fmt.Errorf("a %s of the shape %s needs %s", p.Name, shape.Name, shape.needs)
	}
	return nil
}

// input makes the cases of a valid spec. Without a size, each takes one from a
// stage. Without a shape, the shapes take turns, counted from turn.
func (p *Problem) input(r *random, s Spec, turn int, sizes func() stage) Input {
	in := make(Input, max(s.Cases, 1))
	for i := range in {
		shape, named := p.shape(s.Shape)
		if !named {
			shape = p.Shapes[(turn+i)%len(p.Shapes)]
		}
		for tries, fits := 1, false; !fits; tries++ {
			one := s
			if s.Height == 0 {
				one.Height, one.Width = sizes().draw(r, tries, p)
			}
			in[i], fits = shape.build(r, one)
			if !named {
				shape = p.Shapes[0]
			}
		}
	}
	return in
}
