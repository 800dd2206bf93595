package puzzle

import (
	"errors"
	"fmt"
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// IsPlacementSentence reports whether a line is the first of a placement's drawing.
func IsPlacementSentence(line string) bool {
	return strings.Contains(line, " new source") && strings.Contains(line, "; the lower bound is ")
}

// ReadPlacement returns the floor that [ExplainPlacement] has drawn, with the new
// sources on it, of which up to mostLamps may be lamps. An error comes with its line.
func ReadPlacement(lines []string, mostLamps int) (_ Request, line int, _ error) {
	d := drawing{floor: &pb.SolveLightRequest{Rows: make([]string, len(lines))}}
	for i, text := range lines {
		if err := d.read(i, text); err != nil {
			return nil, i + 1, err
		}
	}
	y := 0
	for i, row := range d.floor.GetRows() {
		if strings.TrimSpace(row) == "" {
			continue
		}
		y++
		if err := d.takeSources(i, y, mostLamps); err != nil {
			return nil, i + 1, err
		}
	}
	return lightRequest{d.floor}, 0, nil
}

// A drawing is a placement that is being read. Its floor has a row for each line,
// blank if that is not of the grid, so that the service's errors name the line.
type drawing struct {
	floor   *pb.SolveLightRequest
	newLamp *pb.Lamp // nil if the new sources are torches
}

func (d *drawing) read(i int, line string) (err error) {
	switch text := strings.TrimSpace(line); {
	case IsPlacementSentence(text):
		if _, name, named := strings.Cut(text, rulesetLabel); named {
			d.floor.Ruleset, err = parseRuleset(strings.TrimSuffix(name, "."))
		}
	case strings.HasPrefix(text, NewSourceLegend+", "):
		d.newLamp, err = parseLamp(text[len(NewSourceLegend+", "):])
	case strings.HasPrefix(text, "("):
	case strings.HasPrefix(text, "The lamp "):
		place, rest, _ := strings.Cut(text, " is ")
		lamp, err := parseLamp(rest)
		if err != nil {
			return err
		}
		lamp.Cell = new(pb.Cell)
		if _, err := fmt.Sscanf(place, "The lamp at row %d, column %d", &lamp.Cell.Row, &lamp.Cell.Col); err != nil {
			return errors.New("expected the lamp's row and column")
		}
		d.floor.Lamps = append(d.floor.Lamps, lamp)
	default:
		d.floor.Rows[i] = line
	}
	return err
}

func parseLamp(text string) (*pb.Lamp, error) {
	var shape string
	var radius int32
	if _, err := fmt.Sscanf(text, lampForm, &shape, &radius); err != nil || shapes[shape] == 0 {
		return nil, fmt.Errorf("expected a lamp's shape and radius, but found %.40q", text)
	}
	return &pb.Lamp{Shape: shapes[shape], Radius: &radius}, nil
}

// takeSources turns the marks on line i, which is row y of the grid, into sources.
func (d *drawing) takeSources(i, y, mostLamps int) error {
	row, x := []byte(d.floor.GetRows()[i]), 0
	for at, symbol := range row {
		if symbol != ' ' {
			x++
		}
		switch {
		case symbol == 'L' && len(d.floor.GetLamps()) == 0:
			return errors.New("has a lamp, but no line below the drawing gives its radius")
		case symbol == 'L':
			row[at] = '.'
		case symbol == '@' && d.newLamp == nil:
			row[at] = 'T'
		case symbol == '@' && len(d.floor.GetLamps()) >= mostLamps:
			return fmt.Errorf("over the limit of %d lamps (--max-listed)", mostLamps)
		case symbol == '@':
			row[at] = '.'
			d.floor.Lamps = append(d.floor.Lamps, &pb.Lamp{Cell: &pb.Cell{Row: int32(y), Col: int32(x)}, Shape: d.newLamp.GetShape(), Radius: d.newLamp.Radius})
		}
	}
	d.floor.Rows[i] = string(row)
	return nil
}
