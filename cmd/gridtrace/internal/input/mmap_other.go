//go:build !linux

package input

import "os"

func mapFile(*os.File, int) (text string, ok bool) { return "", false }
