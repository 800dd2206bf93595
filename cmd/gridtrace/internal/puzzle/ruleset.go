package puzzle

import (
	"fmt"
	"strconv"
	"strings"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

var rulesetNames = map[pb.Ruleset]string{
	pb.Ruleset_RULESET_CLASSIC:        "classic",
	pb.Ruleset_RULESET_MINECRAFT_1_17: "minecraft-1.17",
	pb.Ruleset_RULESET_MINECRAFT_1_18: "minecraft-1.18",
}

// rulesetLabel comes before the ruleset's name in a drawn answer.
const rulesetLabel = " Ruleset: "

func parseRuleset(name string) (pb.Ruleset, error) {
	if strings.EqualFold(name, "classic") {
		return pb.Ruleset_RULESET_CLASSIC, nil
	}
	version, valid := strings.CutPrefix(strings.ToLower(name), "minecraft-")
	var numbers []uint64
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.ParseUint(part, 10, 16)
		numbers, valid = append(numbers, n), valid && err == nil
	}
	const firstYear = 26 // from which versions are named after their year
	switch {
	case !valid || len(numbers) < 2 || len(numbers) > 3 || numbers[0] != 1 && numbers[0] < firstYear:
		return 0, fmt.Errorf("must be classic or a Minecraft version such as minecraft-1.20.4, not %.40q", name)
	case numbers[0] == 1 && numbers[1] < 18:
		return pb.Ruleset_RULESET_MINECRAFT_1_17, nil
	}
	return pb.Ruleset_RULESET_MINECRAFT_1_18, nil
}

// rulesetSentence names the ruleset of a request that came from a header. It is ""
// for a puzzle that has none.
func rulesetSentence(req Request) string {
	floor, ok := req.(lightRequest)
	if !ok {
		return ""
	}
	name, known := rulesetNames[floor.GetRuleset()]
	if !known {
		name = floor.GetRuleset().String()
	}
	return rulesetLabel + name + "."
}
