// Package secrets reads the certificate and token files of servers and clients.
// Its errors never repeat what is in a file.
package secrets

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"strings"
)

// KeyPair reads a certificate and its key, both in PEM.
func KeyPair(certPath, keyPath string) ([]tls.Certificate, error) {
	pair, err := tls.LoadX509KeyPair(certPath, keyPath)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	return []tls.Certificate{pair}, nil
}

// Authorities reads the certificates, in PEM, that a peer's may be signed by.
func Authorities(path string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(path) //nolint:gosec // the user names the file
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", path)
	}
	return pool, nil
}

// Tokens reads one or more tokens, one a line. It skips blank lines and those
// that start with #.
func Tokens(path string) ([]string, error) {
	text, err := os.ReadFile(path) //nolint:gosec // the user names the file
	if err != nil {
		return nil, fmt.Errorf("--token-file: %w", err)
	}
	var tokens []string
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if strings.ContainsFunc(line, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return nil, fmt.Errorf("--token-file: %s, line %d: a token is printable ASCII without spaces", path, i+1)
		}
		tokens = append(tokens, line)
	}
	if tokens == nil {
		return nil, fmt.Errorf("--token-file: %s holds no token", path)
	}
	return tokens, nil
}
