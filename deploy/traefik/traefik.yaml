# Balances calls over gridtrace replicas and offers gRPC-Web. From the project's root:
#
#   gridtrace serve --listen 127.0.0.1:50061 --drain-delay 3s &
#   gridtrace serve --listen 127.0.0.1:50062 --drain-delay 3s &
#   GRIDTRACE_REPLICAS=127.0.0.1:50061,127.0.0.1:50062 traefik --configFile deploy/traefik/traefik.yaml
global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  grpc:
    # Plaintext, so loopback only. Give the router TLS before you widen it.
    address: 127.0.0.1:8080
    transport:
      respondingTimeouts:
        readTimeout: 0s # the replicas time their requests, and a trace may take long

providers:
  file:
    filename: deploy/traefik/routes.yaml
