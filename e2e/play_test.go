//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
	"github.com/gridtrace/gridtrace/internal/testkit/spawn"
)

// The binary runs in an empty folder, with no other program on its PATH but the browser.
func TestPlayNeedsNothingButItsBinary(t *testing.T) {
	dir := t.TempDir()
	schematic, err := filepath.Abs(filepath.Join(root, "examples/cottage.schem"))
	gridtest.Must(t, err)
	browser := gridtest.File(t, "browser", "#!/bin/sh\necho \"$1\" > opened\n")
	gridtest.Must(t, os.Chmod(browser, 0o700))
	cmd := exec.Command("gridtrace", "play", "build", schematic)
	cmd.Dir, cmd.Env = dir, []string{"BROWSER=" + browser}
	play, err := spawn.Start(cmd)
	gridtest.Must(t, err)
	t.Cleanup(play.Kill)

	eventually(t, "the browser is given the address", func() bool {
		opened, _ := os.ReadFile(filepath.Join(dir, "opened"))
		return string(opened) == "http://"+play.Addr+"/\n"
	})
	if page := mustShell(t, dir, "curl -sf http://%s/", play.Addr); !strings.Contains(page, "<script") {
		t.Errorf("the page is %.200q", page)
	}
	answer := mustShell(t, dir, `curl -s -H 'Content-Type: application/json' -d '{"rows": ["SE"]}' http://%s/gridtrace.v1.SolverService/SolveMaze`, play.Addr)
	if answer != `{"outcome":"MAZE_OUTCOME_ESCAPED","steps":1}`+"\n" {
		t.Errorf("the answer is %q", answer)
	}
	gridtest.Must(t, play.Process.Signal(syscall.SIGINT))
	gridtest.Must(t, play.Wait())
}
