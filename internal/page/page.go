// Package page holds the built web page, whose source is in web/.
package page

import (
	"net/http"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

// Settings are what the playground learns from the server that serves it.
type Settings struct {
	// GRPCPort is the port of the gRPC listener, for a copied grpcurl command.
	GRPCPort int
	// Start is the puzzle to open with, and Title its name. Both may be unset.
	Start *pb.TraceRequest
	Title string
}

// Playground returns the handler for the page at / and the files that it loads.
func Playground(Settings) http.Handler { return http.NotFoundHandler() }
