# Tests Yule's tools, and runs only when they or what they stand on have changed.
name: Tools

on:
  push:
    paths: ["tools/**", "common/**", ".cargo/**"]
  pull_request:
    paths: ["tools/**", "common/**", ".cargo/**"]

permissions:
  contents: read

jobs:
  tools:
    runs-on: ubuntu-latest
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
      - run: .ci/run
