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
    description: A file of accepted findings, made with --write-baseline.
    default: ""
  full:
    description: With true, run every rule (lore check) and not only conflicts, and put lore diff in the job summary.
    default: "false"
  since:
    description: Report only what is new since this ref. The checkout needs its history.
    default: ""
runs:
  using: composite
  steps:
    - name: Download lore
      id: download
      shell: bash
      env:
        LORE_REPOSITORY: ${{ github.action_repository }}
        LORE_REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/action/download.sh"'
    - name: Restore an earlier build
      if: steps.download.outputs.key != ''
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/lore-bin
        key: ${{ steps.download.outputs.key }}
    - name: Build lore, unless it is there
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/build.sh"'
    - name: Check the guidance
      shell: bash
      # Inputs arrive as variables, so that a branch's name is never read as shell.
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_AGENT: ${{ inputs.agent }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FULL: ${{ inputs.full }}
        INPUT_SINCE: ${{ inputs.since }}
      run: '"$GITHUB_ACTION_PATH/action/check.sh"'
