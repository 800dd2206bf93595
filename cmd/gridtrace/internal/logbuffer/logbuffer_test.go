package logbuffer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnUnreadLogDropsLinesAndGoesOnWhenItIsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, pipe := io.Pipe()
		w, line := New(pipe), strings.Repeat("x", 1023)
		const lines = 5000
		for range lines {
			fmt.Fprintln(w, line)
			time.Sleep(time.Millisecond)
		}
		read := make(chan []byte)
		go func() {
			all, _ := io.ReadAll(reader)
			read <- all
		}()
		time.Sleep(time.Second)
		fmt.Fprintln(w, "the end")
		w.Close()
		_ = pipe.Close()
		all := string(<-read)
		if kept := strings.Count(all, line); kept > 1100 || kept+int(w.Dropped()) != lines || !strings.HasSuffix(all, "x\nthe end\n") {
			t.Errorf("kept %d lines and dropped %d, ending in %q", kept, w.Dropped(), all[len(all)-20:])
		}
	})
}

func TestCloseDoesNotWaitForAReader(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		reader, pipe := io.Pipe()
		defer reader.Close()
		w := New(pipe)
		fmt.Fprintln(w, "unread")
		w.Close() // the test fails as a deadlock if this blocks
	})
}

// A disk takes so many bytes, and then fails.
type disk struct {
	bytes.Buffer
	free int
}

func (d *disk) WriteString(s string) (int, error) { return d.Write([]byte(s)) }

func (d *disk) Write(p []byte) (int, error) {
	n, _ := d.Buffer.Write(p[:min(len(p), d.free)])
	d.free -= n
	if n < len(p) {
		return n, errors.New("no space left")
	}
	return n, nil
}

func TestTheLogOutlivesAFullDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{free: len("one\ntw")}
		w := New(d)
		for _, line := range []string{"one", "two", "three"} {
			fmt.Fprintln(w, line)
			time.Sleep(time.Second)
		}
		synctest.Wait()
		d.free = 100
		fmt.Fprintln(w, "four")
		w.Close()
		if d.String() != "one\ntw\nfour\n" || w.Dropped() != 2 {
			t.Errorf("wrote %q and dropped %d", d.String(), w.Dropped())
		}
	})
}
