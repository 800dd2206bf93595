package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func terminalSize(w io.Writer) func() (columns, lines int) {
	return func() (columns, lines int) {
		if file, ok := w.(*os.File); ok {
			columns, lines, _ = term.GetSize(int(file.Fd())) // zeros on an error
		}
		return cmp.Or(columns, 80), cmp.Or(lines, 24)
	}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

// writeFile replaces a file only if write succeeds, so that a failed export
// neither destroys an earlier one nor passes for a whole one.
func writeFile(path string, write func(io.Writer) error) error {
	target := fmt.Sprintf("%s.%d.part", path, os.Getpid())
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		target = path // a device, a pipe or a link is not ours to replace
	}
	file, err := os.Create(target) //nolint:gosec // the user names the file
	if err != nil {
		return usagef("--output: %s: %w", path, errors.Unwrap(err))
	}
	if err = cmp.Or(write(file), file.Close()); target == path {
		return err
	}
	if err == nil {
		err = os.Rename(target, path)
	}
	if err != nil {
		_ = os.Remove(target) // the first error is the one to tell
	}
	return err
}

// progress tells of an export to a file once it has taken a second.
type progress struct {
	w       io.Writer // nil if the export is not to a file
	inPlace bool
	events  int
	due     time.Time
	shown   bool
}

func newProgress(streams Streams, toFile bool) *progress {
	if out, ok := streams.Out.(*os.File); ok && !toFile {
		info, err := out.Stat()
		toFile = err == nil && info.Mode().IsRegular() && isTerminal(streams.Err)
	}
	if !toFile {
		return new(progress)
	}
	return &progress{w: streams.Err, inPlace: isTerminal(streams.Err), due: time.Now().Add(time.Second)}
}

func (p *progress) add(events int) {
	if p.events += events; p.w != nil && time.Now().After(p.due) {
		p.show(!p.inPlace)
	}
}

func (p *progress) finish() {
	if p.shown {
		p.show(true)
	}
}

func (p *progress) show(endLine bool) {
	interval, ending := 200*time.Millisecond, "\r"
	if endLine {
		interval, ending = 2*time.Second, "\n"
	}
	fmt.Fprintf(p.w, "gridtrace: %d events%s", p.events, ending)
	p.due, p.shown = time.Now().Add(interval), true
}

// openInBrowser starts $BROWSER, or the desktop's own opener, on a file.
func openInBrowser(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	openers := map[string]string{"darwin": "open", "windows": "explorer"}
	browser := exec.Command(cmp.Or(os.Getenv("BROWSER"), openers[runtime.GOOS], "xdg-open"), path) //nolint:gosec,noctx // the user's choice, and it outlives us
	if err := browser.Start(); err != nil {
		return err
	}
	// An opener fails at once or not at all; a browser itself may run for hours.
	ended := make(chan error, 1)
	go func() { ended <- browser.Wait() }()
	select {
	case err := <-ended:
		if runtime.GOOS != "windows" { // where explorer reports failure even when it works
			return err
		}
	case <-time.After(time.Second):
	}
	return nil
}
