package server

// A browser lets any page send requests to any port, loopback included. These
// checks leave that to the server's own page and to those of --cors-origin.

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	connectcors "connectrpc.com/cors"
	"github.com/rs/cors"
)

// The reasons under which these checks count what they refuse.
const (
	foreignHost   = "FOREIGN_HOST"
	foreignOrigin = "FOREIGN_ORIGIN"
)

// parseOrigins returns the origins of a list, as browsers write them.
func parseOrigins(list string) (origins []string, _ error) {
	for origin := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		if origin == "*" {
			origins = append(origins, origin)
			continue
		}
		u, err := url.Parse(strings.TrimSuffix(origin, "/"))
		if err != nil || u.Host == "" || strings.Contains(u.Host, "*") || u.String() != u.Scheme+"://"+u.Host {
			return nil, fmt.Errorf("--cors-origin must be * or a scheme and a host, such as http://localhost:3000, not %q", origin)
		}
		defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
		origins = append(origins, strings.TrimSuffix(u.String(), defaultPort))
	}
	return origins, nil
}

func (g *guards) withOriginChecks(next http.Handler, onLoopback bool) http.Handler {
	origins, _ := parseOrigins(g.config.CORSOrigins) // the config has been validated
	isListed := func(origin string) bool { return slices.Contains(origins, origin) || slices.Contains(origins, "*") }
	next = cors.New(cors.Options{
		AllowOriginFunc: isListed, AllowedMethods: connectcors.AllowedMethods(), MaxAge: 7200,
		AllowedHeaders: append(connectcors.AllowedHeaders(), "Authorization", requestIDKey, "Content-Encoding", "Traceparent", "Tracestate"),
		ExposedHeaders: append(connectcors.ExposedHeaders(), requestIDKey),
	}).Handler(next)
	sameOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case onLoopback && !namesLoopback(r.Host):
			// A page can point its own name at 127.0.0.1, and would then be the same origin.
			g.refuseHTTP(w, r, http.StatusForbidden, foreignHost, "this server is on loopback, so call it as localhost or 127.0.0.1, not as %.64q", r.Host)
		case sameOrigin.Check(r) != nil && !isListed(origin):
			g.refuseHTTP(w, r, http.StatusForbidden, foreignOrigin, "pages from %.64q may not call this server (--cors-origin)", origin)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func namesLoopback(hostAndPort string) bool {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostAndPort}).Hostname()), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}

func isLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}
