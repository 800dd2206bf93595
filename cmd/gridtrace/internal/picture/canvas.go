package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// A point is in pixels, from the top left.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) left() point           { return point{p.y, -p.x} }
func (p point) pixel() image.Point    { return image.Pt(int(math.Round(p.x)), int(math.Round(p.y))) }

// unit returns p with a length of 1, unless it has none.
func (p point) unit() point { return p.times(1 / max(p.length(), 1e-9)) }

// around returns the point at a distance from p, a share of a turn clockwise from the top.
func (p point) around(distance, turn float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return point{p.x + distance*sin, p.y - distance*cos}
}

// square returns the pixels within half a side of p.
func (p point) square(side float64) image.Rectangle {
	half := point{side / 2, side / 2}
	return image.Rectangle{Min: p.minus(half).pixel(), Max: p.plus(half).pixel()}
}

// A canvas draws shapes with smooth edges, and text.
type canvas struct {
	image  *image.RGBA
	shapes vector.Rasterizer
	*typeface
}

func newCanvas(width, height int) *canvas {
	return &canvas{image: image.NewRGBA(image.Rect(0, 0, width, height)), typeface: newTypeface()}
}

func (c *canvas) fill(r image.Rectangle, colour color.RGBA) {
	r = r.Intersect(c.image.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(r.Min.X, y):][:4*r.Dx()]
		for ; len(row) >= 4; row = row[4:] {
			row[0], row[1], row[2], row[3] = colour.R, colour.G, colour.B, colour.A
		}
	}
}

// outline draws the inside edge of r.
func (c *canvas) outline(r image.Rectangle, width int, colour color.RGBA) {
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), colour)
	c.fill(image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y), colour)
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), colour)
	c.fill(image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y), colour)
}

func (c *canvas) polygon(colour color.RGBA, corners ...point) {
	var bounds image.Rectangle
	for _, p := range corners {
		bounds = bounds.Union(p.square(2))
	}
	bounds = bounds.Intersect(c.image.Rect)
	if bounds.Empty() {
		return
	}
	c.shapes.Reset(bounds.Dx(), bounds.Dy())
	next := c.shapes.MoveTo
	for _, p := range corners {
		next(float32(p.x-float64(bounds.Min.X)), float32(p.y-float64(bounds.Min.Y)))
		next = c.shapes.LineTo
	}
	c.shapes.ClosePath()
	c.shapes.Draw(c.image, bounds, image.NewUniform(colour), image.Point{})
}

// star draws a shape whose corners lie in turn on two circles.
func (c *canvas) star(centre point, outer, inner float64, tips int, colour color.RGBA) {
	corners := make([]point, 0, 2*tips)
	for i := range tips {
		turn := float64(i) / float64(tips)
		corners = append(corners, centre.around(outer, turn), centre.around(inner, turn+0.5/float64(tips)))
	}
	c.polygon(colour, corners...)
}

func (c *canvas) disc(centre point, radius float64, colour color.RGBA) {
	c.star(centre, radius, radius, 8+int(radius/3), colour)
}

// line draws a line through two or more points. It must not turn sharply.
func (c *canvas) line(width float64, colour color.RGBA, through ...point) {
	n := len(through)
	corners := make([]point, 2*n)
	for i, p := range through {
		side := through[min(i+1, n-1)].minus(through[max(i-1, 0)]).unit().left().times(width / 2)
		corners[i], corners[2*n-1-i] = p.plus(side), p.minus(side)
	}
	c.polygon(colour, corners...)
}

// arrow draws a line with the tip of its head on the last point.
func (c *canvas) arrow(width float64, colour color.RGBA, through ...point) {
	tip, head := through[len(through)-1], 3*width
	shaft := through[:len(through)-1]
	for len(shaft) > 1 && tip.minus(shaft[len(shaft)-1]).length() < head {
		shaft = shaft[:len(shaft)-1]
	}
	back := shaft[len(shaft)-1].minus(tip).unit()
	c.line(width, colour, append(shaft[:len(shaft):len(shaft)], tip.plus(back.times(0.9*head)))...)
	base, side := tip.plus(back.times(head)), back.left().times(0.55*head)
	c.polygon(colour, tip, base.plus(side), base.minus(side))
}

// cross draws an X.
func (c *canvas) cross(centre point, radius float64, colour color.RGBA) {
	for _, turn := range []float64{0.125, 0.375} {
		c.line(radius/2.5, colour, centre.around(radius, turn), centre.around(-radius, turn))
	}
}

// An alignment is the share of a text's width that lies left of its place.
type alignment float64

const (
	fromLeft  alignment = 0
	centred   alignment = 0.5
	fromRight alignment = 1
)

// text draws one line, with the middle of its digits at the height of at.
func (c *canvas) text(text string, at point, align alignment, size float64, colour color.RGBA) {
	const digitHeight = 0.74 // of the size
	mask := c.mask(text, size)
	origin := at.plus(point{-float64(align) * c.width(text, size), digitHeight * size / 2}).pixel()
	draw.DrawMask(c.image, mask.Rect.Add(origin), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// label centres a text, made smaller if it is wider than room. It draws nothing
// that would be too small to read.
func (c *canvas) label(text string, at point, size, room float64, colour color.RGBA) {
	size = c.sizeToFit(text, size, room)
	if size >= leastTextSize {
		c.text(text, at, centred, size, colour)
	}
}
