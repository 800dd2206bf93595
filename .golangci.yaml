version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - errorlint
    - exhaustive
    - forcetypeassert
    - gocritic
    - gosec
    - nilnil
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gosec:
      excludes:
        - G115 # the limits keep every cell number within 32 bits
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests and benchmarks run programs and read files of their own making.
      - path: (_test\.go|^bench/)
        linters: [gosec, containedctx, forcetypeassert, noctx]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gridtrace/gridtrace]
