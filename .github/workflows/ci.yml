name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # .ci/run installs Debian's packages, and Ubuntu has no Chromium among its own.
  linux:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      # Something must reap the orphans that the tests of closing leave.
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # What depends on the system: terminals, processes and sessions.
  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: brew install fish fzf htop nano tmux vim
      - run: npm ci --ignore-scripts
      - run: make wasm
      # Without CI, a test is skipped if its program is missing.
      - run: env -u CI npx vitest run src/pty src/session src/ink

  # Only sessions in memory, since a command needs a pseudo-terminal.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm run wasm
      - run: npm run build
      - run: npx vitest run src/model src/emulator src/ink src/session/memory/memory.test.ts
