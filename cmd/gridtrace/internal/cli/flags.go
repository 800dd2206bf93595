package cli

import (
	"os"
	"time"

	"github.com/gridtrace/gridtrace/cmd/gridtrace/internal/input"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/internal/client"
	"github.com/gridtrace/gridtrace/service"
	"github.com/gridtrace/gridtrace/service/server"
	"github.com/gridtrace/gridtrace/solver/grid"
)

var (
	puzzles  = map[string]pb.Puzzle{"chain": pb.Puzzle_PUZZLE_CHAIN, "maze": pb.Puzzle_PUZZLE_MAZE, "light": pb.Puzzle_PUZZLE_LIGHT}
	rulesets = map[string]pb.Ruleset{
		"classic":        pb.Ruleset_RULESET_CLASSIC,
		"minecraft-1.17": pb.Ruleset_RULESET_MINECRAFT_1_17,
		"minecraft-1.18": pb.Ruleset_RULESET_MINECRAFT_1_18,
	}
)

// limitFlags are the same for a server and for work in-process.
type limitFlags struct {
	MaxCells        int           `default:"${cells}"        env:"GRIDTRACE_MAX_CELLS"         help:"Cells in a request, all its cases together."`
	MaxSide         int           `default:"${side}"         env:"GRIDTRACE_MAX_SIDE"          help:"Cells in a row or column."`
	MaxRadius       int           `default:"${radius}"       env:"GRIDTRACE_MAX_RADIUS"        help:"A lamp's radius."`
	MaxListed       int           `default:"${listed}"       env:"GRIDTRACE_MAX_LISTED"        help:"Listed sources, bombs or cases."`
	MaxPlaceCells   int           `default:"${placeCells}"   env:"GRIDTRACE_MAX_PLACE_CELLS"   help:"Cells of a floor to place lights on."`
	MaxRequestBytes int           `default:"${requestBytes}" env:"GRIDTRACE_MAX_REQUEST_BYTES" help:"Bytes of a request, after decompression."`
	MaxComputeTime  time.Duration `default:"${computeTime}"  env:"GRIDTRACE_MAX_COMPUTE_TIME"  help:"Time spent computing one call."`
}

func (l *limitFlags) apply(c *server.Config) {
	c.Limits, c.MaxRequestBytes, c.MaxComputeTime = l.limits(), l.MaxRequestBytes, l.MaxComputeTime
}

func (l *limitFlags) limits() grid.Limits {
	return grid.Limits{Cells: l.MaxCells, Side: l.MaxSide, Radius: l.MaxRadius, Listed: l.MaxListed, PlaceCells: l.MaxPlaceCells}
}

// sourceFlags say where a puzzle comes from and who solves it.
type sourceFlags struct {
	File    string  `arg:"" help:"Judge text, a JSON request or, with --map, bare rows. None or - means standard input." optional:""`
	Map     bool    `help:"Read bare rows, with no header."`
	Ruleset *string `enum:"classic,minecraft-1.17,minecraft-1.18" help:"Light: what a torch and a glowstone are (${enum})."`

	Remote client.Options `embed:"" group:"Calling a server"`
	Limits limitFlags     `embed:"" group:"Limits in-process"`
}

func (f *sourceFlags) fromStdin() bool { return f.File == "" || f.File == "-" }

// open reads the input and returns it with the solver to give it to.
func (f *sourceFlags) open(streams Streams, puzzle pb.Puzzle) (input.Source, client.Solver, error) {
	source, config := input.Source{Puzzle: puzzle, Map: f.Map, Limits: f.Limits.limits()}, server.DefaultConfig()
	f.Limits.apply(&config)
	err := config.Validate()
	if err == nil {
		err = f.Remote.Validate()
	}
	if err == nil {
		source.Text, err = f.read(streams)
	}
	if err != nil {
		return source, nil, asUsage(err)
	}
	if f.Remote.Addr == "" {
		return source, client.Local(service.Options{Limits: config.Limits, ComputeTime: config.MaxComputeTime}), nil
	}
	solver, err := client.Dial(f.Remote)
	return source, solver, asUsage(err)
}

func (f *sourceFlags) read(streams Streams) (string, error) {
	if f.fromStdin() {
		return input.Read(streams.In, f.Limits.MaxRequestBytes)
	}
	file, err := os.Open(f.File)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return input.Read(file, f.Limits.MaxRequestBytes)
}

func asUsage(err error) error {
	if err == nil || isBadInput(err) {
		return err
	}
	return usageError{err}
}

// suggestMap adds a hint to the refusal of a bare map that was read as judge text.
func suggestMap(source input.Source, err error) error {
	if isBadInput(err) && source.LooksLikeMap() {
		return hintedError{err, "The input looks like a bare map with no header: add --map."}
	}
	return err
}

// puzzleFlags choose a puzzle and set the fields of its request.
type puzzleFlags struct {
	Puzzle  string      `arg:"" enum:"chain,maze,light" help:"chain, maze or light."`
	Source  sourceFlags `embed:""`
	Power   *int32      `help:"Chain: the bombs' power, in place of the input's." placeholder:"N"`
	Timer   *int32      `help:"Maze: the timer, in place of 6."                   placeholder:"N"`
	Case    *int        `help:"Maze: take only this case of the text, from 1."    placeholder:"N"`
	Details bool        `help:"Draw the triggers, the path or the dark cells on the grid."`
}

func (f *puzzleFlags) open(streams Streams) (input.Source, client.Solver, error) {
	for _, flag := range []struct {
		name, puzzle string
		set          bool
	}{{"power", "chain", f.Power != nil}, {"timer", "maze", f.Timer != nil}, {"ruleset", "light", f.Source.Ruleset != nil}} {
		if flag.set && f.Puzzle != flag.puzzle {
			return input.Source{}, nil, usagef("--%s is for %s, not %s", flag.name, flag.puzzle, f.Puzzle)
		}
	}
	return f.Source.open(streams, puzzles[f.Puzzle])
}

// changeRequests reports whether any flag asks for more than the judge problem.
func (f *puzzleFlags) changeRequests() bool {
	return f.Power != nil || f.Timer != nil || f.Source.Ruleset != nil || f.Case != nil || f.Details
}

// cases returns the source's puzzles as the flags have changed them.
func (f *puzzleFlags) cases(source input.Source) ([]*pb.TraceRequest, error) {
	cases, err := source.Cases()
	if err != nil {
		return nil, suggestMap(source, err)
	}
	if n := f.Case; n != nil {
		if *n < 1 || *n > len(cases) {
			return nil, usagef("--case must be from 1 to %d, not %d", len(cases), *n)
		}
		cases = cases[*n-1 : *n]
	}
	for _, req := range cases {
		if f.Power != nil {
			req.GetChain().Power = f.Power
		}
		if f.Timer != nil {
			req.GetMaze().Timer = f.Timer
		}
		f.Source.setRuleset(req.GetLight())
		if f.Details {
			*details(req) = true
		}
	}
	return cases, nil
}

func (f *sourceFlags) setRuleset(floor *pb.SolveLightRequest) {
	if f.Ruleset != nil && floor != nil {
		floor.Ruleset = rulesets[*f.Ruleset]
	}
}

// details returns the field of that name of the request's puzzle.
func details(req *pb.TraceRequest) *bool {
	switch {
	case req.GetChain() != nil:
		return &req.GetChain().Details
	case req.GetMaze() != nil:
		return &req.GetMaze().Details
	}
	return &req.GetLight().Details
}
