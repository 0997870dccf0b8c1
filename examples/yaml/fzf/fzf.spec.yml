# yaml-language-server: $schema=../../../schema/spec.json
command: [fzf, --border]
stdin: "apple\nbanana\ncherry\n"
stdout: pipe
sizes: [40x10, 120x40]
before:
  - expect: 3/3
tests:
  - name: narrows the list, and prints the choice
    steps:
      - type: che
      - expect: 1/3
      - expect: { not: banana }
      - press: Enter
      - expect: { exit: 0 }
      - expect: { stdout: { equals: cherry } }

  - name: moves the highlight
    steps:
      - press: Up
      - expect: { text: banana, highlighted: true }
      - expect: { not: { text: apple, highlighted: true } }

  - name: gives up at Ctrl+C, and prints nothing
    steps:
      - press: Ctrl+c
      - expect: { exit: 130 }
      - expect: { stdout: { equals: "" } }
