//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// isDescriptor reports whether a path, whose directory is free of links, names a
// file that some process has open. On Linux, /dev/fd is a link into /proc.
func isDescriptor(path string) bool {
	for _, pattern := range []string{"/dev/fd/*", "/proc/*/fd/*", "/proc/*/task/*/fd/*"} {
		if matched, _ := filepath.Match(pattern, path); matched {
			return true
		}
	}
	return false
}

// openDescriptor duplicates one of our own descriptors, so that the output goes
// where the shell's next write would have gone. Opening its path instead would,
// on Linux, start at an offset of its own. Any other descriptor is appended to.
func openDescriptor(path string) (*os.File, error) {
	ours, _ := filepath.EvalSymlinks("/dev/fd")
	number, err := strconv.Atoi(filepath.Base(path))
	if err != nil || filepath.Dir(path) != ours {
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) //nolint:gosec // the user names the file
	}
	duplicate, err := syscall.Dup(number)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), path), nil
}

// copyOwner gives file the group and the owner of old, as far as we may.
func copyOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
