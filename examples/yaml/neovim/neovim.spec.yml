# yaml-language-server: $schema=../../../schema/spec.json
command: [nvim, --clean, -n, --cmd, set title noruler laststatus=0, list.txt]
deadline: 20000
columns: 40
rows: 6
workspace:
  files:
    list.txt: "tea and milk\nale\ncoffee\n"
before:
  - expect: coffee
define:
  save and quit:
    - type: ":wq\n"
    - expect: { exit: clean }
tests:
  - name: ${case.keys} edits the file
    cases:
      - { keys: dd, rows: [ale, coffee], file: "ale\ncoffee" }
      - { keys: ddp, rows: [ale, tea and milk, coffee], file: "ale\ntea and milk\ncoffee" }
      - { keys: J, rows: [tea and milk ale, coffee], file: "tea and milk ale\ncoffee" }
      - { keys: ":sort\n", rows: [ale, coffee, tea and milk], file: "ale\ncoffee\ntea and milk" }
    steps:
      - type: ${case.keys}
      - expect: { region: { row: 0, rows: 3 }, regex: '\w[\w ]*\w', lines: "${case.rows}" }
      - use: save and quit
      - expect: { file: list.txt, equals: "${case.file}" }

  - name: ${case.keys} moves the cursor
    cases:
      - { keys: w, to: { row: 0, column: 4 } }
      - { keys: G$, to: { row: 2, column: 5 } }
    steps:
      - type: ${case.keys}
      - expect: { cursor: "${case.to}" }

  - name: numbers the lines
    steps:
      - type: ":set number\n"
      - expect:
          lines: |2
              1 tea and milk
              2 ale
              3 coffee
            ~
            ~
            :set number

  - name: marks a changed file in the title
    steps:
      - expect: { title: { regex: '^list.txt \(' } }
      - type: x
      - expect: { title: { regex: '^list.txt \+ ' } }

  - name: has a bar for a cursor while it inserts
    steps:
      - type: i
      - expect: { cursorShape: bar }
      - press: Escape
      - expect: { cursorShape: block }

  - name: reads a file again that has changed outside
    steps:
      - exec: echo cocoa >>list.txt
      - type: ":checktime\n"
      - expect: { row: 3, equals: cocoa }

  - name: does not quit with a change unsaved
    columns: 80
    steps:
      - type: "x:q\n"
      - expect: No write since last change
      - expect: { not: { exit: true } }
      - exec: { command: head -1 list.txt, output: tea and milk }
