//go:build !linux

package input

func newBuffer(size int) []byte { return make([]byte, size) }
