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
        healthCheck:
          mode: grpc
          interval: 1s
          timeout: 900ms
        servers:
          # {{ range env "GRIDTRACE_REPLICAS" | splitList "," }}
          - url: "h2c://{{ . }}"
          # {{ end }}
