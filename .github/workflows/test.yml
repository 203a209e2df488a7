name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"
  # Fixed, so that a new lint does not fail an old commit.
  RUSTUP_TOOLCHAIN: "1.100.1"

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian, whose package names the scripts use.
    container: rust:1.100.1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  # The crates without Bevy, and with them the golden hashes, on two more systems.
  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.os }}
    env:
      # What the tests of the reports open their pages in.
      CHROMIUM: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --exclude bevy_enfilade --exclude enfilade-play

  checks:
    strategy:
      fail-fast: false
      matrix:
        script: [cross-check, check-packaging]
    runs-on: ubuntu-latest
    container: rust:1.100.1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/${{ matrix.script }}
