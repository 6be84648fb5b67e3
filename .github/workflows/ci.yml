name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - id: rust
        run: echo "version=$(rustc --version | cut -d ' ' -f 2)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        with:
          # The end-to-end tests' builds are under target/ too.
          path: |
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ steps.rust.outputs.version }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ runner.os }}-${{ steps.rust.outputs.version }}-
      - run: .ci/run
        env:
          CARGO_INCREMENTAL: "0"
