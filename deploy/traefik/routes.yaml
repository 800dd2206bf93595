# Traefik reads this file as a Go template.
http:
  routers:
    gridtrace:
      entryPoints: [grpc]
      rule: PathPrefix(`/`)
      priority: 1
      middlewares: [grpc-web]
      service: gridtrace

    # {{ if env "GRIDTRACE_HTTP_REPLICAS" }}
    # All but gRPC itself and gRPC-Web's text form, which the replicas do not speak.
    browsers:
      entryPoints: [grpc]
      rule: "!HeaderRegexp(`Content-Type`, `^application/grpc($|[+;]|-web-text)`)"
      priority: 2
      service: browsers
    # {{ end }}

  middlewares:
    grpc-web:
      grpcWeb:
        allowOrigins: ["{{ env "GRIDTRACE_WEB_ORIGIN" | default "http://localhost:3000" }}"]

  # Start the replicas with a --drain-delay above a check's interval + timeout, such as
  # 3s, or calls get 502 when one stops.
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

    # {{ if env "GRIDTRACE_HTTP_REPLICAS" }}
    browsers:
      loadBalancer:
        # Replicas on loopback refuse any other name. To serve under one, set
        # passHostHeader to false, and add a Host rule to the router.
        passHostHeader: true
        healthCheck:
          path: /healthz
          interval: 1s
          timeout: 900ms
        servers:
          # {{ range env "GRIDTRACE_HTTP_REPLICAS" | splitList "," }}
          - url: "http://{{ . }}"
          # {{ end }}
    # {{ end }}
