# A sample for .github/workflows/. docs/ci.md lists the action's inputs.
name: Guidance
on: pull_request
permissions:
  contents: read
jobs:
  guidance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # "since" and the rules on stale names need the history.
      - uses: lore/lore@main
        with:
          full: true
          since: origin/${{ github.base_ref }}
