# From the project's root: docker build -f deploy/Dockerfile -t gridtrace:local .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /gridtrace ./cmd/gridtrace

FROM scratch
# The authorities are for exporting spans over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /gridtrace /gridtrace
USER 65532:65532
ENV GRIDTRACE_LISTEN=:50051
# The second port is for GRIDTRACE_HTTP_LISTEN=:8080.
EXPOSE 50051 8080
ENTRYPOINT ["/gridtrace"]
CMD ["serve"]
