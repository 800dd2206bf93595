# Traefik reads this file as a Go template.
http:
  routers:
    gridtrace:
      entryPoints: [grpc]
      rule: PathPrefix(`/`)
      middlewares: [grpc-web]
      service: gridtrace

  middlewares:
    grpc-web:
      grpcWeb:
        allowOrigins: ["{{ env "GRIDTRACE_WEB_ORIGIN" | default "http://localhost:3000" }}"]

  services:
    gridtrace:
      loadBalancer:
        # Start the replicas with a --drain-delay above interval + timeout, such as 3s,
        # or calls get 502 when one stops.
        healthCheck:
          mode: grpc
          interval: 1s
          timeout: 900ms
        servers:
          # {{ range env "GRIDTRACE_REPLICAS" | splitList "," }}
          - url: "h2c://{{ . }}"
          # {{ end }}
