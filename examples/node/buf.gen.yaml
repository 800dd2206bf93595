version: v2
inputs:
  - directory: ../../proto
plugins:
  - local: protoc-gen-es
    out: gen/es
    opt: [target=ts, import_extension=js]
