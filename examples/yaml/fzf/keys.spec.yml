# yaml-language-server: $schema=../../../schema/spec.json
command: [fzf, --reverse, --multi, --no-sort, --no-scrollbar, --print-query]
env: { FZF_DEFAULT_COMMAND: seq 200 }
stdout: pipe
columns: 40
rows: 6
before:
  - expect: 200/200
define:
  accept:
    - press: Enter
    - expect: { exit: 0 }
tests:
  - name: ${case.keys} edits the query
    cases:
      - { keys: Backspace, query: 1 2 }
      - { keys: Ctrl+w, query: "1 " }
      - { keys: Ctrl+u, query: "" }
    steps:
      - type: 1 23
      - expect: 1/200
      - press: ${case.keys}
      - expect: { not: " 1/200" }
      - use: accept
      - expect: { stdout: { regex: '^${case.query}\n\d+$' } }

  - name: scrolls to follow the selection
    steps:
      - press: { key: Down, count: 110 }
      - expect: { region: { row: 2 }, lines: [108, 109, 110, 111], selected: 3 }
      - use: accept
      - expect: { stdout: { equals: "\n111" } }

  - name: prints the marked lines in the order that they were marked
    steps:
      - press: [Down, Down, Tab, Up, Up, Up, Tab]
      - expect: (2)
      - use: accept
      - expect: { stdout: { equals: "\n3\n1" } }

  - name: exits with 1 when nothing matches
    steps:
      - type: x
      - expect: 0/200
      - press: Enter
      - expect: { exit: 1 }
      - expect: { stdout: { equals: x } }
