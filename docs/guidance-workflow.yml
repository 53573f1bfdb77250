# A sample for .github/workflows/. docs/ci.md lists the action's inputs.
name: Guidance
on: pull_request
permissions:
  contents: read
jobs:
  conflicts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # "since" needs the commit where the branch began.
      - uses: lore/lore@main
        with:
          since: origin/${{ github.base_ref }}
