//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// In a console block, each line after "$ " is a command, continued after a
// backslash, and the other lines are what it prints.
var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	command      = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)
)

func TestTheDocsShowRealOutput(t *testing.T) {
	server, dir := serve(t), t.TempDir()
	examples, err := filepath.Abs(filepath.Join(root, "examples"))
	gridtest.Must(t, err)
	gridtest.Must(t, os.Symlink(examples, filepath.Join(dir, "examples")))
	pages, err := filepath.Glob(filepath.Join(root, "docs/*.md"))
	gridtest.Must(t, err)
	ran := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		gridtest.Must(t, err)
		for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
			for _, c := range command.FindAllStringSubmatch(block[1], -1) {
				got, _ := shell(t, dir, strings.ReplaceAll(c[1], "127.0.0.1:50051", server.Addr)) // some show errors
				if diff := cmp.Diff(c[2], got); diff != "" {
					t.Errorf("%s: %s (-shown +printed):\n%s", page, c[1], diff)
				}
				ran++
			}
		}
	}
	if ran < 20 {
		t.Errorf("found only %d commands", ran)
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(root, "docs/operations.md"))
	gridtest.Must(t, err)
	help := mustShell(t, root, "gridtrace serve --help")
	flags := regexp.MustCompile(`(?m)^ +--([a-z-]+)=`).FindAllStringSubmatch(help, -1)
	for _, flag := range flags {
		variable := "$GRIDTRACE_" + strings.ToUpper(strings.ReplaceAll(flag[1], "-", "_"))
		if !strings.Contains(string(page), "`--"+flag[1]+"`") || !strings.Contains(help, variable) {
			t.Errorf("--%s lacks its docs or %s", flag[1], variable)
		}
	}
	if len(flags) < 20 {
		t.Errorf("found only %d flags", len(flags))
	}
}

func TestTheExampleClientsAgree(t *testing.T) {
	const want = `4 steps: DDRR
reason: INVALID_INPUT
field: rows
event 1: row 1, column 1
event 2: row 2, column 1
event 3: row 1, column 2
resuming after 3
event 4: row 3, column 1
event 5: row 2, column 2
event 6: row 1, column 3
event 7: row 3, column 2
event 8: row 3, column 3
8 events in all
`
	server, stubs := serve(t), t.TempDir()
	mustShell(t, root, "python -m grpc_tools.protoc -I proto --python_out=%[1]s --grpc_python_out=%[1]s proto/gridtrace/v1/*.proto", stubs)
	clients := []struct{ name, command, want string }{
		// The Go example leaves resuming to package client, so it stages no break.
		{name: "Go", command: "go run ./examples/go", want: strings.Replace(want, "resuming after 3\n", "", 1)},
		{name: "Node", command: "node examples/node/client.js", want: want},
		{name: "Python", command: "PYTHONPATH=" + stubs + " python examples/python/client.py", want: want},
	}
	for _, client := range clients {
		t.Run(client.name, func(t *testing.T) {
			if got := mustShell(t, root, "%s %s", client.command, server.Addr); got != client.want {
				t.Errorf("printed:\n%s", got)
			}
		})
	}
}
