# Circumstances. Two statements that name different values of one dimension, themselves or in their headings, never
# conflict. A word may stand for several values. One with a question mark counts only when written with a capital.
# There is room for 64 values in all.
facets:
  language:
    python: python, py, .py, django, flask, fastapi
    javascript: javascript, typescript, js, ts, jsx, tsx, .js, .ts, .tsx, .jsx, node, react, vue, svelte
    go: go?, golang, .go
    rust: rust, .rs
    java: java, .java
    kotlin: kotlin, .kt
    swift: swift?, .swift
    ruby: ruby, .rb, rails?
    php: php, .php
    c: c?, c++, cpp, .c, .cpp
    csharp: c#, .net, .cs
    other: dart, elixir, scala, haskell, lua, zig
    shell: shell script, bash, zsh, .sh
    sql: sql, .sql
    yaml: yaml, yml, .yml, .yaml
    json: json, .json
    markdown: markdown, md, .md, mdx, prose
    css: css, scss, .css
    html: html, .html
    make: makefile
    terraform: terraform, hcl, .tf
    proto: protobuf, proto, .proto
  stage:
    production: production, release build
    staging: staging environment, staging server, preview environment, sandbox
    development: development, local, locally, laptop, your machine, your own machine, workstation, debug build
    ci: ci, release pipeline, build pipeline
  audience:
    shipped: production, application code, library code, app code, shipping code, shipped code
    test: test code, test file, unit test, integration test, e2e test, test
  system:
    linux: linux, ubuntu, debian, unix, posix, wsl
    macos: macos, mac, osx, darwin, unix, posix
    windows: windows?, powershell
    ios: ios
    android: android
  machine:
    container: container, docker container, devcontainer
    host: your machine, your own machine, host machine, bare metal
  device:
    emulated: simulator, emulator
    real: real device, physical device, real hardware
  artifact:
    library: library code, library package, library crate
    program: executable, binary crate, package main, main package, entry point, cli tool
  tier:
    frontend: frontend, client side, browser, client component
    backend: backend, server side, server component
  level:
    unit: unit test, unit
    integration: integration test
    e2e: e2e test, e2e, smoke test, acceptance test, browser test
  age:
    new: new, greenfield
    old: existing, legacy, old, older
  visibility:
    public: public, exported
    private: private, unexported, internal
  branch:
    shared: main, release branch, shared branch, protected branch
    own: feature branch, topic branch, own branch, personal branch

# The values that make a statement a special case, which one that names no such value does not contradict.
special: production, staging, windows, ios, android, old

# The values that tell what a file is written for, when it names no others.
programming: python, javascript, go, rust, java, kotlin, swift, ruby, php, c, csharp, other
