name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    env:
      FUZZ_SECONDS: ${{ github.event_name == 'schedule' && 900 || 20 }}
      FRESH_SEED: ${{ github.event_name == 'schedule' && '1' || '' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup update stable
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: fuzz-artifacts
          path: fuzz/artifacts

  # One shard of the mutants in .cargo/mutants.toml, chosen by the date. Each takes a build and a test run.
  mutants:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 350
    env:
      SHARD_COUNT: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup update stable
      - run: .ci/install
      - run: cargo install --locked cargo-mutants
      - name: cargo mutants
        # Status 3 means that a mutant timed out, which counts as killed but can hide a survivor.
        run: |
          shard=$(($(date +%s) / 86400 % SHARD_COUNT))
          cargo mutants --in-place --sharding round-robin --shard "$shard/$SHARD_COUNT" || test $? = 3
          test ! -s mutants.out/missed.txt
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: mutants
          path: mutants.out

  # NEON, and the interpreter with no native code.
  arm-linux:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup update stable
      - run: .ci/install
      - run: cargo test --locked

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup update stable
      - run: brew install go pypy3
      - run: cargo test --locked

  # Everything but `stress`, which needs Unix.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo build --locked

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.100 --profile minimal
      - run: cargo +1.100 test --locked --lib --test differential --test corpus
