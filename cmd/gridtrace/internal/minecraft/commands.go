package minecraft

import (
	"bufio"
	"fmt"
	"io"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// WriteCommands writes a function of setblock commands that place the torches. For a
// schematic they count from where the function runs, which stands for its lowest corner.
func (b *Build) WriteCommands(w io.Writer, torches []*pb.Torch) error {
	command := "setblock %d %d %d %s\n"
	if b.relative {
		command = "setblock ~%d ~%d ~%d %s\n"
	}
	out := bufio.NewWriter(w)
	for _, torch := range torches {
		p := pointOf(torch.GetPosition())
		fmt.Fprintf(out, command, p.x, p.y, p.z, torch.GetBlock())
	}
	return out.Flush()
}
