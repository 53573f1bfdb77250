# Programs by which a code span or a line of code is known to be a command. The grouping is only for the reader.
javascript: >-
  npm npx pnpm pnpx yarn bun bunx deno node nvm fnm corepack turbo nx lerna rush vite vitest jest mocha playwright cypress
  eslint prettier biome oxlint tsc tsx webpack ng expo eas wrangler vercel prisma changeset vp
python: >-
  python python3 py pip pip3 pipx uv uvx poetry pdm hatch pipenv conda mamba pixi tox nox pytest ruff black isort mypy
  pyright flake8 pylint alembic uvicorn django-admin mkdocs sphinx-build maturin twine invoke
compiled: >-
  go gofmt goimports golangci-lint goreleaser cargo rustup rustc rustfmt zig cmake ctest ninja meson gcc clang
  clang-format clang-tidy swift swiftlint swiftformat xcodebuild xcrun pod fastlane dotnet msbuild nuget cabal stack dune
other languages: >-
  java mvn mvnw gradle gradlew sbt lein clojure bb ruby bundle gem rake rails rspec rubocop bin/rails bin/rspec php
  composer phpunit mix iex rebar3 flutter dart melos Rscript julia lua luarocks perl
tasks: make just task mage mise asdf bazel bazelisk buck2 nix nix-shell devbox direnv pre-commit prek lefthook
services: >-
  docker docker-compose podman kubectl helm kind minikube terraform tofu pulumi ansible-playbook aws gcloud az psql
  sqlite3 redis-cli supabase systemctl adb buf protoc hugo
shell: >-
  cd cp mv rm mkdir ls cat chmod curl wget ssh sudo bash sh zsh pwsh powershell source env brew apt apt-get dnf
  pacman winget choco git gh glab jj rg grep sed jq shellcheck
