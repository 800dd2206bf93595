// Package e2e tests the built binary with real peers: grpcurl, Traefik, Chromium,
// Python and Node. Its tests need the build tag e2e and fail if a peer is missing;
// .ci/run installs them all.
package e2e
