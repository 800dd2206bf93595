//go:build !unix

package cli

func forbidSuspending() {}
