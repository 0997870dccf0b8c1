# yaml-language-server: $schema=../../../schema/spec.json
command: ["${PYTHON:python3}", crew.py]
columns: 50
rows: 12
deadline: 20000
before:
  - expect: { text: Ada, pane: Crew, highlighted: true }
  - press: Down
  - expect: { text: Grace, pane: Crew, highlighted: true }
  - press: d
  - expect: { text: Grace will go, pane: Confirm }
tests:
  - name: removes the person under the cursor
    steps:
      - click: { text: Remove, pane: Confirm }
      - expect: { not: { pane: Confirm } }
      - expect:
          pane: Crew
          table:
            - [Name, Role]
            - [Ada, analyst]
            - [Edsger, writer]
      - expect: { screen: removed, styles: false }
      - press: q
      - expect: { exit: 0 } # Not `clean`: Textual leaves mode 1016 set.

  - name: keeps them when told to
    steps:
      - click: { text: Keep, pane: Confirm }
      - expect: { not: { pane: Confirm } }
      - expect: { text: Grace, pane: Crew }
