# Balances gRPC and browsers' calls over gridtrace replicas, on one port.
# docs/operations.md has the commands, under "Many machines".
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
