version: 2
project_name: lore

before:
  hooks:
    - go test ./cmd/lore -count=1 -run TestManual -manual ../../build

builds:
  - main: ./cmd/lore
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*.md
      - src: build/completions/*
        dst: completions
      - src: build/man/*
        dst: man

checksum:
  name_template: checksums.txt
