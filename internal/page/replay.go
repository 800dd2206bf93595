package page

import (
	_ "embed" // for the template
	"encoding/base64"
	"html"
	"io"
	"strings"
)

// replayTemplate is the replay page with slots for its title and its trace. The
// playground fills the same slots to save a replay.
//
//go:embed dist/replay.tmpl
var replayTemplate []byte

// WriteReplay writes the replay page of a trace that is packed as web/src/trace/file.ts
// describes, and then with gzip.
func WriteReplay(w io.Writer, title string, packed []byte) error {
	slots := strings.NewReplacer("{{title}}", html.EscapeString(title), "{{trace}}", base64.StdEncoding.EncodeToString(packed))
	_, err := slots.WriteString(w, string(replayTemplate))
	return err
}
