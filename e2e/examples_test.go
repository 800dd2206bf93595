//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

const exampleOutput = `4 steps: DDRR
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

// An example is a client under examples/.
type example struct {
	name    string
	command string // to run in the project's root, with an address added
	want    string
}

func examples(t *testing.T) []example {
	t.Helper()
	return []example{
		// The Go example leaves resuming to package client, so it stages no break.
		{name: "Go", command: "go run ./examples/go", want: strings.Replace(exampleOutput, "resuming after 3\n", "", 1)},
		{name: "Node", command: "node examples/node/client.js", want: exampleOutput},
		{name: "Python", command: python(t) + " examples/python/client.py", want: exampleOutput},
	}
}

// python returns a command for a Python that can import the stubs and the example.
func python(t *testing.T) string {
	t.Helper()
	stubs := t.TempDir()
	mustShell(t, root, "python -m grpc_tools.protoc -I proto --python_out=%[1]s --grpc_python_out=%[1]s proto/gridtrace/v1/*.proto", stubs)
	return "env PYTHONPATH=" + stubs + ":examples/python python -B -u"
}

func TestTheExampleClientsAgree(t *testing.T) {
	server := serve(t)
	for _, client := range examples(t) {
		t.Run(client.name, func(t *testing.T) {
			if got := mustShell(t, root, "%s %s", client.command, server.Addr); got != client.want {
				t.Errorf("printed:\n%s", got)
			}
		})
	}
}
