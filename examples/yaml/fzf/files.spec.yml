# yaml-language-server: $schema=../../../schema/spec.json
command: [fzf, --reverse, --preview, "./describe {}", --bind, "ctrl-r:reload(ls notes)"]
env: { FZF_DEFAULT_COMMAND: ls notes }
rows: 8
workspace:
  files:
    describe: |
      #!/bin/sh
      echo "$(wc -w <"notes/$1") words"
    notes/monday: tea and toast
    notes/tuesday: just coffee
tests:
  - name: previews the selected file with a script
    steps:
      - expect: { pane: true, text: 3 words }
      - press: Down
      - expect: { pane: true, text: 2 words }

  - name: reloads a list that has changed
    steps:
      - expect: 2/2
      - exec: mv notes/monday notes/friday; touch notes/sunday
      - press: Ctrl+r
      - expect: { regex: '\w+day', lines: [friday, sunday, tuesday] }
