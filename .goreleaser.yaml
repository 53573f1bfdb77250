version: 2
project_name: lore

before:
  hooks:
    - go test ./cmd/lore -count=1 -run TestManual -manual ../../build

builds:
  - &build
    id: common
    main: ./cmd/lore
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  # A snapshot, which CI builds, has one processor for each system.
  - <<: *build
    id: other
    targets: [linux_arm64, darwin_amd64, windows_arm64]
    skip: "{{ .IsSnapshot }}"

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
