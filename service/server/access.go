package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"fmt"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/secrets"
)

func transportCredentials(c *Config) (credentials.TransportCredentials, error) {
	if c.TLSCert == "" {
		return insecure.NewCredentials(), nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	var err error
	if config.Certificates, err = secrets.KeyPair(c.TLSCert, c.TLSKey); err != nil {
		return nil, err
	}
	if c.TLSClientCA != "" {
		config.ClientAuth = tls.RequireAndVerifyClientCert
		if config.ClientCAs, err = secrets.Authorities(c.TLSClientCA); err != nil {
			return nil, fmt.Errorf("--tls-client-ca: %w", err)
		}
	}
	return credentials.NewTLS(config), nil
}

// tokens are kept as hashes, so that comparing them does not leak their length.
type tokens [][sha256.Size]byte

func readTokens(path string) (tokens, error) {
	list, err := secrets.Tokens(path)
	hashes := make(tokens, len(list))
	for i, token := range list {
		hashes[i] = sha256.Sum256([]byte(token))
	}
	return hashes, err
}

func (t tokens) check(ctx context.Context) (context.Context, error) {
	token, err := auth.AuthFromMD(ctx, "bearer")
	sent, matches := sha256.Sum256([]byte(token)), 0
	for _, known := range t {
		matches |= subtle.ConstantTimeCompare(sent[:], known[:])
	}
	if err != nil || matches == 0 {
		return nil, fault.Unauthenticated()
	}
	return ctx, nil
}
