# Two statements that name different values of one dimension, themselves or in their headings, never conflict. There is
# room for 64 values in all.
circumstances:
  language:
    python: python, django, fastapi
    javascript: javascript, typescript, jsx, tsx, node, react, vue, svelte
    go: =go, golang
    rust: rust
    java: java
    kotlin: kotlin
    swift: swift
    ruby: ruby, rails
    php: php
    c: c, c++, cpp
    csharp: c#, dotnet
    shell: shell, bash
    sql: sql
    yaml: yaml, yml
    json: json
    markdown: markdown
    css: css, scss
    html: html
    make: makefile
    terraform: terraform
  stage:
    production: production, prod
    staging: staging
    development: local, locally, your own machine, your machine
    ci: ci
  system:
    linux: linux, ubuntu, unix
    macos: macos, mac, unix
    windows: =windows, powershell
    ios: ios
    android: android
  tier:
    frontend: frontend, client side, browser
    backend: backend, server side
  level:
    unit: unit test
    integration: integration test
    e2e: e2e test, e2e
