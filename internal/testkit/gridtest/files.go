package gridtest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// File writes a temporary file and returns its path.
func File(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Certificate writes a self-signed certificate for loopback, which is also its
// own authority, and returns its path and its key's.
func Certificate(t *testing.T) (certPath, keyPath string) {
	t.Helper()
	return CertificateUntil(t, time.Now().Add(time.Hour))
}

// CertificateUntil is [Certificate] with a time of expiry.
func CertificateUntil(t *testing.T, expiry time.Time) (certPath, keyPath string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	Must(t, err)
	template := &x509.Certificate{
		NotAfter: expiry, IsCA: true, BasicConstraintsValid: true,
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	template.Subject.CommonName = "localhost"
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	Must(t, err)
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return File(t, "cert.pem", encode("CERTIFICATE", cert)), File(t, "key.pem", encode("PRIVATE KEY", key))
}
