# The README's animation. scripts/readme-demo.ts records it and writes docs/demo.svg.
shell: bash
cols: 88
rows: 26
deadline: 30000
typingSpeed: 55ms
env: { FORCE_COLOR: 1 }
workspace:
  files:
    greet: |
      printf 'Name? '; read name; echo "Helo $name"
    greet.spec.yml: |
      command: [sh, greet]
      columns: 30
      rows: 3
      tests:
        - name: greets by name
          steps:
            - expect: Name?
            - type: "Ada\n"
            - expect: Hello Ada
steps:
  - hide
  # Times differ from run to run, so the picture leaves them out.
  - run: >-
      set -o pipefail;
      ghostspec() { "$DEMO_NODE" "$DEMO_CLI" "$@" | sed -E 's/ (in |\()[0-9.]+ m?s\)?$//'; };
      clear
  - show
  - run: cat greet.spec.yml
  - sleep: 3s
  - hide
  - run: clear
  - show
  - run: { command: ghostspec test, code: 1, output: { contains: 'Nearest text: "Helo Ada"' } }
  - sleep: 6s
  - hide
  - run: clear
  - show
  - run: sed -i.old s/Helo/Hello/ greet
  - run: { command: ghostspec test, output: { contains: 1 passed } }
  - sleep: 3s
