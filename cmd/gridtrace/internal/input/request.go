package input

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/solver/chain"
	"github.com/gridtrace/gridtrace/solver/grid"
	"github.com/gridtrace/gridtrace/solver/judge"
	"github.com/gridtrace/gridtrace/solver/light"
	"github.com/gridtrace/gridtrace/solver/maze"
)

// A Source is a text and how to read it.
type Source struct {
	Puzzle pb.Puzzle
	Text   string
	Map    bool // bare rows, not judge text
	Limits grid.Limits
}

func invalid(field, cause string) error {
	return fault.Invalid(fault.InvalidInput, &grid.InputError{Field: field, Cause: cause})
}

// IsJudgeText reports whether SolveText could take the source as it is.
func (s Source) IsJudgeText() bool { return !s.Map && !IsJSON(s.Text) }

// Cases returns the source's puzzles. A trace request is the one message that
// can hold any of the three, so each comes in one.
func (s Source) Cases() ([]*pb.TraceRequest, error) {
	if s.IsJudgeText() {
		cases, err := s.judgeCases()
		return cases, fault.Status(err)
	}
	if !IsJSON(s.Text) {
		req, _ := s.withRows(mapRows(s.Text))
		return []*pb.TraceRequest{req}, nil
	}
	req, puzzle := s.withRows(nil)
	if s.hasAnyKey(strings.ToLower(strings.TrimPrefix(s.Puzzle.String(), "PUZZLE_"))) {
		puzzle = req // the text is a whole trace request
	}
	return []*pb.TraceRequest{req}, s.decode(puzzle)
}

// Placement returns the source as a request to place lights.
func (s Source) Placement() (*pb.PlaceLightsRequest, error) {
	if IsJSON(s.Text) && s.hasAnyKey("floor", "radius") {
		req := new(pb.PlaceLightsRequest)
		return req, s.decode(req)
	}
	cases, err := s.Cases()
	if err != nil {
		return nil, err
	}
	return &pb.PlaceLightsRequest{Floor: cases[0].GetLight()}, nil
}

// withRows returns a request for the source's puzzle, and that puzzle's part of it.
func (s Source) withRows(rows []string) (*pb.TraceRequest, proto.Message) {
	switch s.Puzzle {
	case pb.Puzzle_PUZZLE_CHAIN:
		puzzle := &pb.SolveChainRequest{Rows: rows}
		return &pb.TraceRequest{Puzzle: &pb.TraceRequest_Chain{Chain: puzzle}}, puzzle
	case pb.Puzzle_PUZZLE_MAZE:
		puzzle := &pb.SolveMazeRequest{Rows: rows}
		return &pb.TraceRequest{Puzzle: &pb.TraceRequest_Maze{Maze: puzzle}}, puzzle
	default:
		puzzle := &pb.SolveLightRequest{Rows: rows}
		return &pb.TraceRequest{Puzzle: &pb.TraceRequest_Light{Light: puzzle}}, puzzle
	}
}

func (s Source) hasAnyKey(keys ...string) bool {
	var fields map[string]json.RawMessage
	return json.Unmarshal([]byte(s.Text), &fields) == nil &&
		slices.ContainsFunc(keys, func(key string) bool { return fields[key] != nil && string(fields[key]) != "null" })
}

func (s Source) decode(req proto.Message) error {
	if err := protojson.Unmarshal([]byte(s.Text), req); err != nil {
		cause := strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:"))
		return invalid("JSON", fmt.Sprintf("not a %s: %.200s", req.ProtoReflect().Descriptor().Name(), cause))
	}
	return nil
}

func (s Source) judgeCases() ([]*pb.TraceRequest, error) {
	switch s.Puzzle {
	case pb.Puzzle_PUZZLE_CHAIN:
		p, err := judge.Chain(s.Text, chain.Options{Limits: s.Limits})
		if err != nil {
			return nil, err
		}
		req, _ := s.withRows(p.Rows())
		req.GetChain().Power = new(int32(p.Power()))
		return []*pb.TraceRequest{req}, nil
	case pb.Puzzle_PUZZLE_MAZE:
		var cases []*pb.TraceRequest
		for p, err := range judge.Mazes(s.Text, maze.Options{Limits: s.Limits}) {
			if err != nil {
				return nil, err
			}
			req, _ := s.withRows(p.Rows())
			cases = append(cases, req)
		}
		return cases, nil
	default:
		p, err := judge.Light(s.Text, light.Options{Limits: s.Limits})
		if err != nil {
			return nil, err
		}
		req, _ := s.withRows(nil)
		height, width := p.Size()
		floor := req.GetLight()
		floor.Height, floor.Width = int32(height), int32(width)
		torches, glowstones := p.Sources()
		floor.Torches, floor.Glowstones = cellMessages(torches), cellMessages(glowstones)
		return []*pb.TraceRequest{req}, nil
	}
}

func cellMessages(cells []grid.Cell) []*pb.Cell {
	messages := make([]*pb.Cell, len(cells))
	for i, c := range cells {
		messages[i] = &pb.Cell{Row: int32(c.Row), Col: int32(c.Col)}
	}
	return messages
}

// LooksLikeMap reports whether a source that was refused as judge text starts
// like a bare map.
func (s Source) LooksLikeMap() bool {
	if !s.IsJudgeText() {
		return false
	}
	rows := mapRows(strings.TrimSpace(s.Text))
	var err error
	switch s.Puzzle {
	case pb.Puzzle_PUZZLE_CHAIN:
		_, err = chain.New(rows[:min(len(rows), 2)], chain.Options{Limits: s.Limits})
	case pb.Puzzle_PUZZLE_MAZE:
		if strings.Contains(rows[0], "#") {
			return true
		}
		_, err = maze.New(mapRows(s.Text), maze.Options{Limits: s.Limits}) // it is only valid as a whole
	default:
		_, err = light.New(rows[:min(len(rows), 2)], light.Options{Limits: s.Limits})
	}
	return err == nil
}
