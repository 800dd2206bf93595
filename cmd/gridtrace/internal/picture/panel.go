package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
)

const (
	mostPanels = 6

	// In the layout's units.
	largestCell   = 150
	thinnestPanel = 24
	axisHeight    = 46 // the axis's name and its numbers
)

// A panel is the part of a slide that shows one layer.
type panel struct {
	layer        int
	scene        puzzle.Scene
	across, down span
	cell         float64      // the shorter side of one, in pixels
	fills        []color.RGBA // of the tiles; zero for one that has to be worked out
}

// A span shares pixels out among the cells of an axis. A tile is one cell or, if
// there are more cells than pixels, the cells of one pixel.
type span struct{ start, pixels, cells, tiles int }

func newSpan(start, pixels, cells int) span { return span{start, pixels, cells, min(pixels, cells)} }

func (s span) firstPixel(tile int) int { return s.start + tile*s.pixels/s.tiles }
func (s span) firstCell(tile int) int  { return int(int64(tile) * int64(s.cells) / int64(s.tiles)) }
func (s span) tileOf(cell int) int     { return int((int64(cell+1)*int64(s.tiles) - 1) / int64(s.cells)) }

func (s span) middle(cell int) float64 {
	return float64(s.start) + (float64(cell)+0.5)*float64(s.pixels)/float64(s.cells)
}

func (p *panel) centre(at puzzle.Place) point {
	return point{p.across.middle(at.Col), p.down.middle(at.Row)}
}

func (p *panel) bounds() image.Rectangle {
	return image.Rect(p.across.start, p.down.start, p.across.start+p.across.pixels, p.down.start+p.down.pixels)
}

// chooseLayers returns the layers that matter most, from the bottom up, and how many
// others have anything to show. Dark spots count first, then sources, then light.
func (d *Drawing) chooseLayers() (layers []int, omitted int) {
	for layer, sums := range d.layers {
		if sums != (layerSums{}) {
			layers = append(layers, layer)
		}
	}
	if len(layers) == 0 {
		return []int{0}, 0
	}
	slices.SortStableFunc(layers, func(i, j int) int {
		a, b := d.layers[i], d.layers[j]
		return cmp.Or(b.darkSpots-a.darkSpots, b.roots-a.roots, b.events-a.events)
	})
	omitted = max(len(layers)-mostPanels, 0)
	layers = layers[:len(layers)-omitted]
	slices.Sort(layers)
	return layers, omitted
}

// arrange puts a panel for each layer in the middle of area, in as many columns as
// make the cells largest.
func (s *slide) arrange(layers []int, area image.Rectangle) {
	across, down := s.look.Across, s.look.Down
	gutter := image.Pt(int(s.widestNumber(down)+30*s.unit), int(axisHeight*s.unit))
	var cell float64
	var columns, rows int
	for c := 1; c <= len(layers); c++ {
		r := (len(layers) + c - 1) / c
		fit := min(float64(area.Dx()/c-gutter.X)/float64(across.Cells), float64(area.Dy()/r-gutter.Y)/float64(down.Cells))
		if fit > cell {
			cell, columns, rows = fit, c, r
		}
	}
	cell = min(cell, largestCell*s.unit)
	if cell >= leastGridCell { // lines between cells must be evenly spaced
		cell = math.Floor(cell)
	}
	pixels := func(a puzzle.Axis) int { return int(max(cell*float64(a.Cells), thinnestPanel*s.unit)) }
	size := image.Pt(pixels(across), pixels(down))
	pitch := size.Add(gutter)
	first := area.Min.Add(area.Size().Sub(image.Pt(columns*pitch.X, rows*pitch.Y)).Div(2)).Add(gutter)
	for i, layer := range layers {
		p := &panel{
			layer: layer, scene: s.look.Scene(layer), cell: cell,
			across: newSpan(first.X+i%columns*pitch.X, size.X, across.Cells),
			down:   newSpan(first.Y+i/columns*pitch.Y, size.Y, down.Cells),
		}
		p.fills = make([]color.RGBA, p.across.tiles*p.down.tiles)
		for _, row := range p.scene {
			for _, symbol := range row {
				s.counts[symbol]++
			}
		}
		s.panels = append(s.panels, p)
	}
}

// widestNumber returns the pixels that a number of the axis may take.
func (s *slide) widestNumber(a puzzle.Axis) float64 {
	return max(s.width(strconv.Itoa(a.First), smallSize*s.unit), s.width(strconv.Itoa(a.First+a.Cells-1), smallSize*s.unit))
}

// drawAxes numbers the rows and the columns, and names a panel that is one of several layers.
func (s *slide) drawAxes(p *panel, m moment) {
	size, box := smallSize*s.unit, p.bounds()
	left, top := float64(box.Min.X), float64(box.Min.Y)
	for _, col := range ticks(s.look.Across, p.across, s.widestNumber(s.look.Across)+size/2) {
		s.text(strconv.Itoa(s.look.Across.First+col), point{p.across.middle(col), top - 0.7*size}, centred, size, faintInk)
	}
	for _, row := range ticks(s.look.Down, p.down, 1.2*size) {
		s.text(strconv.Itoa(s.look.Down.First+row), point{left - 0.4*size, p.down.middle(row)}, fromRight, size, faintInk)
	}
	if s.look.Up.Name == "" {
		s.text(s.look.Across.Name, point{left + float64(box.Dx())/2, top - 2*size}, centred, size, faintInk)
		s.text(s.look.Down.Name, point{left - 0.4*size, top - 2*size}, fromRight, size, faintInk)
		return
	}
	name := fmt.Sprintf("%s = %d", s.look.Up.Name, s.look.Up.First+p.layer)
	if spots := s.layers[p.layer].darkSpots; spots > 0 && m.final {
		name += fmt.Sprintf(": %d dark", spots)
	}
	s.text(name, point{left, top - 1.9*size}, fromLeft, size, ink)
}

// ticks returns the cells of an axis that get a number: the multiples of the least
// of 1, 2, 5, 10, 20 and so on that leaves each number its room.
func ticks(a puzzle.Axis, s span, room float64) []int {
	step := 1
	for i := 0; float64(step)*float64(s.pixels)/float64(s.cells) < room; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2
	}
	var cells []int
	for cell := range a.Cells {
		if (a.First+cell)%step == 0 {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 {
		return []int{0}
	}
	return cells
}
