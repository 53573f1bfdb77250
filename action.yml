name: lore conflicts
description: Fail when the guidance that coding agents read contradicts itself.
branding:
  icon: git-merge
  color: purple
inputs:
  directory:
    description: The project, or a folder of it.
    default: .
  agent:
    description: Whose guidance to read, such as opencode, claude or all.
    default: all
  fail-on:
    description: error, warning or never.
    default: error
  baseline:
    description: A file of accepted conflicts, made by lore conflicts --write-baseline.
    default: ""
  since:
    description: Report only what is new since this ref. The checkout needs its history.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build lore
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/lore" ./cmd/lore
    - name: Check the guidance
      shell: bash
      # Inputs arrive as variables, so that a branch's name is never read as shell.
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_AGENT: ${{ inputs.agent }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SINCE: ${{ inputs.since }}
      run: |
        check=("$RUNNER_TEMP/lore" conflicts --agent="$INPUT_AGENT" --baseline="$INPUT_BASELINE" --since="$INPUT_SINCE")
        "${check[@]}" --format=markdown --fail-on=never -- "$INPUT_DIRECTORY" >>"$GITHUB_STEP_SUMMARY"
        "${check[@]}" --format=github --fail-on="$INPUT_FAIL_ON" -- "$INPUT_DIRECTORY" 2>/dev/null
