# yaml-language-server: $schema=../../../schema/spec.json
extends: repository.yml
setup: [git branch old, commit one, commit two]
tests:
  - name: checks out a branch
    steps:
      - use: branches
      - expect: { pane: Local branches, lines: [{ regex: '\* main' }, { regex: old }], selected: 0 }
      - press: [Down, Space]
      - expect: { pane: Local branches, lines: [{ regex: '\* old' }, { regex: main }], selected: 0 }
      - expect: { pane: Commits, lines: [{ regex: add base }] }
      - exec: { command: git branch --show-current, output: old }

  - name: makes a branch
    steps:
      - use: branches
      - press: n
      - expect: { pane: New branch name }
      - type: "topic\n"
      - expect: { pane: Local branches, text: "* topic" }
      - exec: { command: git branch --show-current, output: topic }

  - name: moves a commit down
    steps:
      - use: commits
      - press: Ctrl+j
      - expect:
          {
            pane: Commits,
            lines: [{ regex: add one }, { regex: add two }, { regex: add base }],
            selected: 1,
          }
      - exec: { command: git log --format=%s, output: "add one\nadd two\nadd base" }

  - name: drops a commit once that is confirmed
    steps:
      - use: commits
      - press: [Down, d]
      - expect: { pane: Drop commit }
      - press: Enter
      - expect: { pane: Commits, lines: [{ regex: add two }, { regex: add base }] }
      - expect: { not: { file: one.txt } }

  - name: goes to ${case.pane} at ${case.keys}
    cases:
      - { keys: "1", pane: Status }
      - { keys: Tab, pane: Local branches }
      - { keys: "5", pane: Stash }
    steps:
      - press: ${case.keys}
      - expect: { pane: "${case.pane}", focused: true }
