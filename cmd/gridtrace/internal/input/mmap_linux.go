package input

import (
	"io"
	"os"
	"syscall"
	"unsafe"
)

// mapFile returns the text of a file without copying it, which for a large grid
// saves more time than solving takes. The mapping lasts until the process ends.
func mapFile(file *os.File, size int) (text string, ok bool) {
	if at, err := file.Seek(0, io.SeekCurrent); err != nil || at != 0 {
		return "", false
	}
	data, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
	if err != nil {
		return "", false
	}
	return unsafe.String(&data[0], size), true //nolint:gosec // mapped read-only, and never unmapped
}
