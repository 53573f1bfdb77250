#!/usr/bin/env bash
# Builds lore into $RUNNER_TEMP/lore-bin, unless a release or the cache has put it there. It changes no variable of the
# job: the runner's own Go fetches the toolchain that go.mod asks for.
set -euo pipefail
[[ ! -x $RUNNER_TEMP/lore-bin/lore ]] || exit 0

go=$(command -v go || find "${RUNNER_TOOL_CACHE:-$RUNNER_TEMP}/go" -path '*/bin/go' 2>/dev/null | sort | tail -n 1 || true)
if [[ -z $go ]]; then
  echo "::error::This runner has no Go. Name a release of lore, such as @v1.2.0, or set up Go before this step."
  exit 1
fi
GOTOOLCHAIN=auto GOWORK=off GOOS='' GOARCH='' GOFLAGS='' CGO_ENABLED=0 \
  "$go" build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/lore-bin/" ./cmd/lore
