package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// printFailure writes a bad case's error where its answer would be, and to stderr.
func (c *solveCommand) printFailure(out *bytes.Buffer, stderr io.Writer, failure error) error {
	full := describe(failure)
	fmt.Fprintln(stderr, "gridtrace:", full)
	message, _, _ := strings.Cut(full, "\n") // a hint would take the next case's line
	if c.JSON {
		return json.NewEncoder(out).Encode(map[string]string{"error": message})
	}
	fmt.Fprintln(out, "error:", message)
	return nil
}

// A partialError ends a run whose other answers are to be printed all the same.
type partialError struct{ failed, all int }

func (e partialError) Error() string { return fmt.Sprintf("%d of %d cases failed", e.failed, e.all) }
