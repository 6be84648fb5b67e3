# Tests Yule's tools, and runs only when they or what they stand on have changed. A new day changes
# Cargo.lock, so that file is left out.
name: Tools

on:
  push:
    paths: ["tools/**", "common/**", ".cargo/**", ".ci/**", "Cargo.toml", ".github/workflows/tools.yml"]
  pull_request:
    paths: ["tools/**", "common/**", ".cargo/**", ".ci/**", "Cargo.toml", ".github/workflows/tools.yml"]

permissions:
  contents: read

jobs:
  tools:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - id: rust
        run: echo "version=$(rustc --version | cut -d ' ' -f 2)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            target/*
            !target/tmp
          key: ${{ github.job }}-${{ runner.os }}-${{ steps.rust.outputs.version }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ github.job }}-${{ runner.os }}-${{ steps.rust.outputs.version }}-
      - if: runner.os != 'Windows'
        run: .ci/run
      # The end-to-end tests expect Unix paths, so here a real `check` of the days stands in for them.
      - if: runner.os == 'Windows'
        run: |
          cargo test --workspace --exclude yule-tests
          cargo advent check
