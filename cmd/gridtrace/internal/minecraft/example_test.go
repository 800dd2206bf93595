package minecraft

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// cottagePlan has a cottage's layers side by side, the lowest on the left, with north at
// the top. It has a lit room, a dark store behind a wall, and a roof with a flat middle.
const cottagePlan = `
ccccccccccccc LpppppppLpppL LppggpppLpppL LpppppppLpppL vvvvvvvvvvvvv
cpppppppcpppc pC......p..Cp pt......p...p p.......p...p ppppppppppppp
cpppppppcpppc p.......p...p g.......p...p p.......p...p ppppppppppppp
cpppppppcpppc p...ww..p...p p.......p...p p.......p...p ppppppppppppp
ccccccccccccc LpppdpppLpdpL LpppDpppLpDpL LpppppppLpppL ^^^^^^^^^^^^^`

var cottageBlocks = map[byte]string{
	'.': "air", 'c': "cobblestone", 'p': "oak_planks", 'L': "oak_log[axis=y]", 'g': "glass", 'w': "white_carpet",
	'C': "chest[facing=south]", 't': "wall_torch[facing=south]",
	'd': "oak_door[facing=north,half=lower]", 'D': "oak_door[facing=north,half=upper]",
	'v': "spruce_stairs[facing=south,half=bottom]", '^': "spruce_stairs[facing=north,half=bottom]",
}

func TestTheExampleIsCurrent(t *testing.T) {
	const path, version = "../../../../examples/cottage.schem", 3953 // 1.21
	rows := strings.Split(strings.TrimSpace(cottagePlan), "\n")
	layers := strings.Fields(rows[0])
	b, err := newSchematicBuild(point{len(layers[0]), len(layers), len(rows)}, version, testLimits)
	gridtest.Must(t, err)
	for p := range b.extent.points() {
		symbol := strings.Fields(rows[p.z])[p.y][p.x]
		b.set(p, b.indexOf("minecraft:"+cottageBlocks[symbol]))
		if symbol == 'C' {
			b.blockEntities = append(b.blockEntities, blockEntity{at: p})
		}
	}
	want := written(t, b)
	if flag.Lookup("update").Value.String() == "true" { // gridtest defines the flag
		gridtest.Must(t, os.WriteFile(path, want, 0o644))
	}
	got, err := os.ReadFile(path)
	gridtest.Must(t, err)
	if diff := cmp.Diff(decoded(t, want), decoded(t, got)); diff != "" {
		t.Errorf("run this test with -update (-want +got):\n%s", diff)
	}
}
