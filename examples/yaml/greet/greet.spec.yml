# yaml-language-server: $schema=../../../schema/spec.json
command: [./greet]
columns: 40
rows: 6
workspace: { files: { names.txt: "Ada\n" } }
tests:
  - name: greets by name
    steps:
      - expect: Name?
      - type: "Ada\n"
      - expect: { text: Hello Ada, pane: Result, style: { bold: true } }
      - expect: { not: Error }
      - expect: { exit: 0 }
      - expect: { screen: greeted }
      - expect: { file: visits.txt, equals: Ada }

  - name: turns a stranger away, on standard error
    stderr: pipe
    steps:
      - expect: Name?
      - type: "Bob\n"
      - expect: { exit: 1 }
      - expect: { stderr: Bob is not on the list }
      - expect: { not: { file: visits.txt } }

  - name: works from a shell
    shell: bash
    env: { PATH: "${SPEC_DIR}:${PATH}" }
    steps:
      - run:
          command: greet
          steps:
            - expect: Name?
            - type: "Ada\n"
          output: { contains: Hello Ada }
      - run: { command: cat visits.txt, output: Ada }
