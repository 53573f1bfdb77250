#!/usr/bin/env bash
# Writes the job summary and the annotations, and exits as the check does.
set -euo pipefail
lore=$RUNNER_TEMP/lore-bin/lore

case $INPUT_FULL in
true) command=check ;;
false) command=conflicts ;;
*) echo '::error::The input "full" must be true or false.' && exit 2 ;;
esac
check=("$lore" "$command" --agent="$INPUT_AGENT" --baseline="$INPUT_BASELINE" --since="$INPUT_SINCE")

"${check[@]}" --format=markdown --fail-on=never -- "$INPUT_DIRECTORY" >>"$GITHUB_STEP_SUMMARY"
if [[ $command == check && -n $INPUT_SINCE ]]; then
  (cd -- "$INPUT_DIRECTORY" && echo && "$lore" diff --agent="$INPUT_AGENT" --format=markdown -- "$INPUT_SINCE") >>"$GITHUB_STEP_SUMMARY"
fi
"${check[@]}" --format=github --fail-on="$INPUT_FAIL_ON" -- "$INPUT_DIRECTORY" 2>/dev/null
