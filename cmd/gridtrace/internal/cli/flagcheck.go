package cli

import (
	"cmp"
	"slices"

	"github.com/alecthomas/kong"
)

// checkFlags returns the first error that check has for a flag that was given.
func checkFlags(args *kong.Context, check func(name string) error) error {
	for _, given := range args.Path {
		if given.Flag == nil {
			continue
		}
		if err := check(given.Flag.Name); err != nil {
			return err
		}
	}
	return nil
}

// refuseFlags refuses the first of these flags that was given. It is for flags that
// do not suit the input; [puzzle.Kind.CheckFlag] refuses those of another puzzle.
func refuseFlags(args *kong.Context, names []string, reason string) error {
	return checkFlags(args, func(name string) error {
		if slices.Contains(names, name) {
			return usagef("--%s is %s", name, reason)
		}
		return nil
	})
}

// mapFlags say how to read a flat map, and mean nothing for a build.
var mapFlags = []string{"map", "legend", "layer", "threshold"}

func refuseFloorFlags(args *kong.Context) error {
	return cmp.Or(
		refuseFlags(args, mapFlags, "for a flat map, not a Minecraft build"),
		refuseFlags(args, []string{"ruleset"}, "for a flat floor; for a build in a version before 1.18, give --safe-level 8"),
	)
}
