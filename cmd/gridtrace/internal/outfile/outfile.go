// Package outfile writes the file that a user has named, so that a failed export
// neither destroys an earlier one nor passes for a whole one.
package outfile

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// An OpenError says that a path cannot be written to at all.
type OpenError struct {
	Path string
	Err  error
}

func (e *OpenError) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *OpenError) Unwrap() error { return e.Err }

// cannotOpen leaves out any path in err, which may not be the user's.
func cannotOpen(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &OpenError{Path: path, Err: err}
}

// Write gives write the destination that path names, after any symbolic links.
//
// A regular file is created or replaced only if write succeeds before ctx ends,
// and keeps its permissions. A pipe, a device or an open descriptor such as
// /dev/stdout is written in place, and never truncated.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	target, err := followLinks(path)
	if err != nil {
		return cannotOpen(path, err)
	}
	old, err := os.Stat(target)
	var file *os.File
	switch {
	case isDescriptor(target):
		file, err = openDescriptor(target)
	case err == nil && !old.Mode().IsRegular():
		// With read access too, we would be a pipe's reader ourselves, and so never
		// learn that the real one has left.
		file, err = os.OpenFile(target, os.O_WRONLY, 0) //nolint:gosec // the user names the file
	case err == nil || errors.Is(err, fs.ErrNotExist):
		file, err = createPart(target, old)
		if err == nil {
			return replace(ctx, target, file, write)
		}
	}
	if err != nil {
		return cannotOpen(path, err)
	}
	return cmp.Or(write(file), file.Close())
}

// createPart creates the file that is to take the place of target. If that
// exists, as old, the new one is never open to more people than it is.
func createPart(target string, old fs.FileInfo) (*os.File, error) {
	name := fmt.Sprintf("%s.%.6s.part", target, rand.Text())
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if old == nil {
		return os.OpenFile(name, flags, 0o666) //nolint:gosec // the umask decides, as for any new file
	}
	part, err := os.OpenFile(name, flags, 0o600) //nolint:gosec // the user names the file
	if err != nil {
		return nil, err
	}
	copyOwner(part, old)
	_ = part.Chmod(old.Mode().Perm()) // some file systems have no permissions
	return part, nil
}

// replace fills part and renames it to target, or else removes it.
func replace(ctx context.Context, target string, part *os.File, write func(io.Writer) error) error {
	remove := func() { _ = os.Remove(part.Name()) }
	// The process may be about to end while write is blocked on something else.
	stop := context.AfterFunc(ctx, remove)
	defer stop()
	err := cmp.Or(write(part), part.Close(), ctx.Err())
	if err == nil {
		err = os.Rename(part.Name(), target)
	}
	if err != nil {
		remove()
	}
	return err
}
