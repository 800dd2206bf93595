package puzzle

import pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"

// FloorFlags are those of [Flags] that placing lights takes too.
type FloorFlags struct {
	Ruleset *rulesetFlag `help:"Light: what a torch and a glowstone are: classic, or a version such as minecraft-1.20.4." placeholder:"NAME"`
}

func (f *FloorFlags) apply(floor *pb.SolveLightRequest) {
	if f.Ruleset != nil {
		floor.Ruleset = pb.Ruleset(*f.Ruleset)
	}
}

// A rulesetFlag is a flag's value: classic, or any version of Minecraft.
type rulesetFlag pb.Ruleset

func (f *rulesetFlag) UnmarshalText(text []byte) error {
	ruleset, err := parseRuleset(string(text))
	*f = rulesetFlag(ruleset)
	return err
}
