package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/credentials"

	"github.com/gridtrace/gridtrace/internal/secrets"
)

// tokens are kept as hashes, so that comparing them does not leak their length.
// Until some are loaded, every call is allowed.
type tokens struct {
	hashes atomic.Pointer[[][sha256.Size]byte]
}

// load replaces the tokens with those of a file, unless that fails or is unnamed.
func (t *tokens) load(path string) error {
	if path == "" {
		return nil
	}
	list, err := secrets.Tokens(path)
	if err != nil {
		return err
	}
	hashes := make([][sha256.Size]byte, len(list))
	for i, token := range list {
		hashes[i] = sha256.Sum256([]byte(token))
	}
	t.hashes.Store(&hashes)
	return nil
}

// allow reports whether the values of an authorization header hold a known token.
func (t *tokens) allow(authorization []string) bool {
	hashes := t.hashes.Load()
	if hashes == nil {
		return true
	}
	if len(authorization) == 0 {
		return false
	}
	scheme, token, _ := strings.Cut(authorization[0], " ")
	sent, matches := sha256.Sum256([]byte(token)), 0
	for _, known := range *hashes {
		matches |= subtle.ConstantTimeCompare(sent[:], known[:])
	}
	return matches == 1 && strings.EqualFold(scheme, "bearer")
}

// certificates hold the TLS settings that new connections get.
type certificates struct {
	current                  atomic.Pointer[tls.Config]
	expired, failedHandshake *rareWarning
}

func newCertificates(log *slog.Logger) *certificates {
	return &certificates{
		expired:         newRareWarning(log, "the certificate of --tls-cert has expired"),
		failedHandshake: newRareWarning(log, "TLS handshake failed"),
	}
}

// load replaces the settings with what the files hold now, unless that fails.
func (c *certificates) load(config *Config) (err error) {
	if config.TLSCert == "" {
		return nil
	}
	settings := &tls.Config{MinVersion: tls.VersionTLS12}
	settings.Certificates, err = secrets.KeyPair(config.TLSCert, config.TLSKey)
	if err != nil {
		return err
	}
	if config.TLSClientCA != "" {
		settings.ClientAuth = tls.RequireAndVerifyClientCert
		settings.ClientCAs, err = secrets.Authorities(config.TLSClientCA)
		if err != nil {
			return fmt.Errorf("--tls-client-ca: %w", err)
		}
	}
	c.current.Store(settings)
	c.warnIfExpired(settings)
	return nil
}

func (c *certificates) warnIfExpired(settings *tls.Config) {
	if leaf := settings.Certificates[0].Leaf; leaf != nil && time.Now().After(leaf.NotAfter) {
		c.expired.warn("not_after", leaf.NotAfter)
	}
}

// settings returns a configuration that follows every reload.
func (c *certificates) settings() *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS12,
		GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
			settings := c.current.Load()
			c.warnIfExpired(settings)
			return settings, nil
		},
	}
}

func (c *certificates) credentials() credentials.TransportCredentials {
	return loggedHandshakes{warning: c.failedHandshake, TransportCredentials: credentials.NewTLS(c.settings())}
}

type loggedHandshakes struct {
	credentials.TransportCredentials
	warning *rareWarning
}

func (l loggedHandshakes) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := l.TransportCredentials.ServerHandshake(raw)
	if err != nil && !errors.Is(err, io.EOF) { // a probe of the port says nothing and leaves
		l.warning.warn("peer.address", raw.RemoteAddr().String(), "error", err.Error())
	}
	return conn, info, err
}
