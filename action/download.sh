#!/usr/bin/env bash
# Puts the release's lore into $RUNNER_TEMP/lore-bin, if the action's ref is a release. Otherwise it outputs the key
# under which a build of this source is cached.
set -euo pipefail
bin=$RUNNER_TEMP/lore-bin
mkdir -p "$bin"

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

case $RUNNER_OS in Linux) system=linux ;; macOS) system=darwin ;; *) system= ;; esac
case $RUNNER_ARCH in X64) processor=amd64 ;; ARM64) processor=arm64 ;; *) system= ;; esac

if [[ -n $system && $LORE_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
  archive=lore_${LORE_REF#v}_${system}_$processor.tar.gz
  release=$GITHUB_SERVER_URL/$LORE_REPOSITORY/releases/download/$LORE_REF
  cd "$(mktemp -d "$RUNNER_TEMP/lore.XXXXXX")"
  if curl --fail --silent --location --max-time 120 --retry 2 -O "$release/$archive" -O "$release/checksums.txt" &&
    [[ -f $archive ]]; then
    if ! grep -qxF "$(sha256 "$archive")" checksums.txt; then
      echo "::error::$archive does not have the checksum that the release gives."
      exit 1
    fi
    tar -xzf "$archive" -C "$bin" lore
    exit 0
  fi
  echo "The release $LORE_REF could not be downloaded, so lore is built from its source."
fi

cd "$GITHUB_ACTION_PATH"
source_hash=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | sha256)
echo "key=lore-$RUNNER_OS-$RUNNER_ARCH-${source_hash%% *}" >>"$GITHUB_OUTPUT"
