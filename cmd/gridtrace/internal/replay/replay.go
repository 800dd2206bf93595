// Package replay turns a trace into one HTML file that plays it in a browser,
// with no server and no network.
package replay

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/puzzle"
	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/render"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// MaxEvents is the most events that a browser still plays smoothly.
const MaxEvents = 2_000_000

const (
	maxNeighbors = 16_000_000
	maxSide      = 4096
)

// ErrTooLarge is wrapped by the errors for a trace that a page cannot hold.
var ErrTooLarge = errors.New("too large for a replay; use --format jsonl")

//go:embed web/page.html web/page.css web/*.js
var web embed.FS

// modules are the page's scripts, each after those that it imports.
var modules = []string{"trace.js", "colours.js", "camera.js", "board.js", "panel.js", "main.js"}

// A page is a sink. web/trace.js reads what it packs: the grid's symbols, then
// for each event as varints its cell, its distance to its parent, its values and
// shape, and its neighbors' offsets and verdicts.
type page struct {
	w      io.Writer
	meta   meta
	values []puzzle.EventValue

	packed   bytes.Buffer
	packer   *gzip.Writer
	pending  []byte
	lastCell int64
}

type meta struct {
	Title     string `json:"title"`
	Puzzle    string `json:"puzzle"`
	Height    int    `json:"height"`
	Width     int    `json:"width"`
	Events    int    `json:"events"`
	Neighbors int    `json:"neighbors"`
	Answer    string `json:"answer"`
	Escaped   bool   `json:"escaped"`

	Values       []string         `json:"values"` // their names; the first is shown on the cells
	BreadthFirst bool             `json:"breadthFirst"`
	Terrain      map[string]int32 `json:"terrain"` // costs by symbol
}

// New returns a sink that writes the page when it gets the summary.
func New(w io.Writer, title string, header puzzle.Request) (render.Sink, error) {
	scene, events := header.Scene(), header.Events()
	p := &page{w: w, values: events.Values, meta: meta{
		Title: title, Puzzle: header.Kind().Name, Height: len(scene), Width: len(scene[0]),
		BreadthFirst: events.Priority == nil, Terrain: terrainCosts(header),
	}}
	if len(p.values) == 0 {
		p.values = []puzzle.EventValue{events.CellValue()}
	}
	for _, value := range p.values {
		p.meta.Values = append(p.meta.Values, value.Name)
	}
	if max(p.meta.Height, p.meta.Width) > maxSide {
		return nil, fmt.Errorf("a grid of more than %d cells a side is %w", maxSide, ErrTooLarge)
	}
	p.packer, p.pending = gzip.NewWriter(&p.packed), bytes.Join(scene, nil)
	return p, nil
}

func terrainCosts(header puzzle.Request) map[string]int32 {
	costs := map[string]int32{}
	for _, t := range header.Header().GetMaze().GetTerrain() {
		costs[strings.ToUpper(t.GetSymbol())] = t.GetCost()
	}
	return costs
}

func (p *page) Event(e *pb.TraceEvent) error {
	p.meta.Events++
	if p.meta.Events > MaxEvents {
		return fmt.Errorf("a trace of more than %d events is %w", MaxEvents, ErrTooLarge)
	}
	p.meta.Neighbors += len(e.GetNeighbors())
	if p.meta.Neighbors > maxNeighbors {
		return fmt.Errorf("a trace of more than %d neighbors is %w, or --no-neighbors", maxNeighbors, ErrTooLarge)
	}
	cell := p.cell(e.GetRow(), e.GetCol())
	back := int64(0)
	if e.GetParent() != 0 {
		back = e.GetSequence() - e.GetParent()
	}
	p.put(cell-p.lastCell, back)
	for _, value := range p.values {
		p.put(int64(value.Of(e)))
	}
	p.put(int64(e.GetShape()), int64(len(e.GetNeighbors())))
	for _, n := range e.GetNeighbors() {
		p.put(p.cell(n.GetRow(), n.GetCol())-cell, verdictIndex(n.GetVerdict()))
	}
	p.lastCell = cell
	if len(p.pending) < 64<<10 {
		return nil
	}
	return p.flush()
}

// verdictIndex returns a verdict's place in the list of web/colours.js, whose
// first entry stands for all that it lacks.
func verdictIndex(verdict pb.Verdict) int64 {
	if verdict < 0 || verdict > pb.Verdict_VERDICT_DESTROYED {
		return 0
	}
	return int64(verdict)
}

func (p *page) cell(row, col int32) int64 { return int64(row-1)*int64(p.meta.Width) + int64(col-1) }

func (p *page) put(numbers ...int64) {
	for _, n := range numbers {
		p.pending = binary.AppendVarint(p.pending, n)
	}
}

func (p *page) flush() error {
	_, err := p.packer.Write(p.pending)
	p.pending = p.pending[:0]
	return err
}

func (p *page) Summary(summary *pb.TraceSummary) error {
	result, err := puzzle.FromSummary(summary)
	if err != nil {
		return err
	}
	p.meta.Answer, p.meta.Escaped = result.Sentence(), result.Arrived()
	layout, layoutErr := template.ParseFS(web, "web/page.html")
	style, styleErr := web.ReadFile("web/page.css")
	script, scriptErr := bundle()
	if err := errors.Join(p.flush(), p.packer.Close(), layoutErr, styleErr, scriptErr); err != nil {
		return err
	}
	// Only our own files go in unescaped; the title is the user's, and stays text.
	return layout.Execute(p.w, map[string]any{
		"Meta":   p.meta,
		"Packed": base64.StdEncoding.EncodeToString(p.packed.Bytes()),
		"Style":  template.CSS(style), //nolint:gosec // see above
		"Script": template.JS(script), //nolint:gosec // see above
	})
}

// bundle joins the modules into one, since a file:// page cannot import. That
// works because each import is one line, and no two modules share a name.
func bundle() (string, error) {
	var script strings.Builder
	links := regexp.MustCompile(`(?m)^import .*\n|^export `)
	for _, name := range modules {
		source, err := web.ReadFile("web/" + name)
		if err != nil {
			return "", err
		}
		script.Write(links.ReplaceAll(source, nil))
	}
	return script.String(), nil
}
