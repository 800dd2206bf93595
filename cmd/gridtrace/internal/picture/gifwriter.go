package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
)

const (
	paletteSize = 256
	unchanged   = 0 // the index of the palette's transparent colour

	gifHeadBytes = 13 + 3*paletteSize // the signature, the size and the palette
	gifLoop      = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifEnd       = "\x3b"
)

// A gifWriter writes a GIF that loops, a frame at a time. Package gif wants all
// frames in memory at once, so it is given each as a GIF of its own, and what
// those have in common is written once.
type gifWriter struct {
	w       io.Writer
	palette color.Palette
	indexes map[color.RGBA]uint8
	shown   []byte // the pixels of the last frame
	encoded bytes.Buffer
}

func newGIFWriter(w io.Writer, palette color.Palette) *gifWriter {
	return &gifWriter{w: w, palette: palette, indexes: map[color.RGBA]uint8{}}
}

func (g *gifWriter) write(frame *image.RGBA, seconds float64) error {
	first := g.shown == nil
	if first {
		g.shown = make([]byte, len(frame.Pix))
	}
	g.encoded.Reset()
	err := gif.EncodeAll(&g.encoded, &gif.GIF{
		Image:    []*image.Paletted{g.changes(frame)},
		Delay:    []int{int(min(math.Round(100*seconds), math.MaxUint16))},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{ColorModel: g.palette, Width: frame.Rect.Dx(), Height: frame.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	head := g.encoded.Next(gifHeadBytes)
	if first {
		if _, err := io.WriteString(g.w, string(head)+gifLoop); err != nil {
			return err
		}
	}
	_, err = g.w.Write(g.encoded.Next(g.encoded.Len() - len(gifEnd)))
	return err
}

// changes returns the pixels that differ from those of the last frame.
func (g *gifWriter) changes(frame *image.RGBA) *image.Paletted {
	out := image.NewPaletted(frame.Rect, g.palette)
	var bounds image.Rectangle
	var last color.RGBA
	var index uint8
	for y := range frame.Rect.Dy() {
		row, shown := frame.Pix[y*frame.Stride:][:frame.Stride], g.shown[y*frame.Stride:][:frame.Stride]
		if bytes.Equal(row, shown) {
			continue
		}
		left, right := frame.Rect.Dx(), 0
		for x := range frame.Rect.Dx() {
			pixel := [4]byte(row[4*x:])
			if pixel == [4]byte(shown[4*x:]) {
				continue
			}
			if c := (color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}); c != last {
				last, index = c, g.index(c)
			}
			out.Pix[y*out.Stride+x] = index
			left, right = min(left, x), x+1
		}
		bounds = bounds.Union(image.Rect(left, y, right, y+1))
		copy(shown, row)
	}
	if bounds.Empty() { // a frame needs a pixel
		bounds = image.Rect(0, 0, 1, 1)
	}
	out.Pix, out.Rect = out.Pix[out.PixOffset(bounds.Min.X, bounds.Min.Y):], bounds
	return out
}

// index returns the nearest colour of the palette.
func (g *gifWriter) index(c color.RGBA) uint8 {
	index, known := g.indexes[c]
	if !known {
		index = uint8(unchanged + 1 + g.palette[unchanged+1:].Index(c))
		g.indexes[c] = index
	}
	return index
}

func (g *gifWriter) close() error {
	_, err := io.WriteString(g.w, gifEnd)
	return err
}
