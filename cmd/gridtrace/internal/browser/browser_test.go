//go:build unix

package browser

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestCommands(t *testing.T) {
	const page = "/a b/%s; 'c'.html"
	spaced := gridtest.File(t, "my browser", "")
	gridtest.Must(t, os.Chmod(spaced, 0o700))
	tests := []struct {
		name, list string
		want       [][]string
	}{
		{name: "unset"},
		{name: "a list", list: "one::two", want: [][]string{{"one", page}, {"two", page}}},
		{name: "arguments", list: "one  --new-tab", want: [][]string{{"one", "--new-tab", page}}},
		{name: "a placeholder", list: "one --app=%s -x", want: [][]string{{"one", "--app=" + page, "-x"}}},
		{name: "a percent sign", list: "one 5%%s", want: [][]string{{"one", "5%s", page}}},
		{name: "quotes", list: `one -P "Jo's own" '%s'`, want: [][]string{{"one", "-P", "Jo's own", page}}},
		{name: "a program with a space", list: spaced, want: [][]string{{spaced, page}}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.want = append(tt.want, []string{desktopOpener(), page})
			if diff := cmp.Diff(tt.want, commands(tt.list, page)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
