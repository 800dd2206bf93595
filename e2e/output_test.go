//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestOutputToTheShellsOwnFiles(t *testing.T) {
	const trace = "gridtrace trace chain --map <<<'*'"
	const lines = "#1 (1,1) chain 1, root\n1 detonation, 1 bomb exploded.\n"
	tests := []struct{ name, script, want string }{
		{name: "appended", script: "echo old >log; " + trace + " -o /dev/stdout >>log", want: "old\n" + lines},
		{name: "standard error", script: "echo old >log; " + trace + " -o /dev/stderr 2>>log", want: "old\n" + lines},
		{name: "among other output", script: "{ echo a; " + trace + " -o /dev/stdout; echo z; } >log", want: "a\n" + lines + "z\n"},
		{name: "a pipe", script: trace + " -o /dev/stdout | cat >log", want: lines},
		{
			name:   "a FIFO whose reader leaves",
			script: "mkfifo fifo; head -1 fifo >log & timeout 60 gridtrace trace light -o fifo <<<'" + longTrace + "' 2>/dev/null; wait",
			want:   "#1 (1,1) diamond level 8001, root\n",
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := mustShell(t, t.TempDir(), "set -e; %s; cat log", tt.script); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestOpenTriesEachBrowserAndThenTheDesktop(t *testing.T) {
	bin := t.TempDir()
	for _, name := range []string{"works", "xdg-open"} {
		script := "#!/bin/sh\nprintf '[%s]' " + name + ` "$@" >opened` + "\n"
		gridtest.Must(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700))
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	tests := []struct{ name, browser, before, after string }{
		{name: "the first that works", browser: "not-installed:false:works --tab %s -x", before: "[works][--tab]", after: "[-x]"},
		{name: "none works", browser: "not-installed:false", before: "[xdg-open]"},
		{name: "unset", before: "[xdg-open]"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Setenv("BROWSER", tt.browser)
			dir := t.TempDir()
			mustShell(t, dir, "gridtrace trace maze --map -o 'a $b;.html' --open <<<SE")
			var got []byte
			eventually(t, "a program is started", func() bool {
				got, _ = os.ReadFile(filepath.Join(dir, "opened"))
				return len(got) > 0
			})
			if want := tt.before + "[" + dir + "/a $b;.html]" + tt.after; string(got) != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
