# yaml-language-server: $schema=../../../schema/spec.json
extends: repository.yml
setup: echo first >alpha.txt; echo second >beta.txt
before:
  - expect: { pane: Files, lines: [▼ /, "?? alpha.txt", "?? beta.txt"] }
tests:
  - name: stages the file that was clicked
    sizes: [100x30, 160x50]
    steps:
      - click: { text: beta.txt, pane: Files }
      - press: Space
      - expect: { pane: Files, lines: [▼ /, "?? alpha.txt", A beta.txt], selected: 2 }
      - exec: { command: git status --short, output: "A  beta.txt\n?? alpha.txt" }

  - name: commits all that is staged
    steps:
      - press: a
      - expect: { pane: Files, lines: [▼ /, A alpha.txt, A beta.txt] }
      - press: c
      - expect: { pane: Commit summary }
      - type: "add two files\n"
      - expect: { pane: Commits, lines: [{ regex: add two files }, { regex: add base }] }
      - exec:
          {
            command: git show --format=%s --name-only,
            output: "add two files\n\nalpha.txt\nbeta.txt",
          }

  - name: shows a change from outside after a refresh
    steps:
      - exec: rm alpha.txt; echo more >>base.txt
      - press: R
      - expect: { pane: Files, lines: [▼ /, M base.txt, "?? beta.txt"] }

  - name: quits at ${case.key}
    cases: [{ key: q }, { key: Ctrl+c }]
    steps:
      - press: ${case.key}
      - expect: { exit: clean }
