# yaml-language-server: $schema=../../../schema/spec.json
shell: bash
deadline: 20000
sizes: [100x30, 160x50]
workspace:
  files:
    repo/alpha.txt: "first\n"
    repo/beta.txt: "second\n"
    config.yml: "{ disableStartupPopups: true, update: { method: never } }"
before:
  - run: cd repo && git init --quiet
tests:
  - name: stages the file that was clicked
    steps:
      - run:
          command: lazygit --use-config-file ../config.yml
          steps:
            - click: { text: beta.txt, pane: Files }
            - expect: { regex: '\w+\.txt', pane: Files, highlighted: true, equals: beta.txt }
            - press: Space
            - expect: { text: A beta.txt, pane: Files }
            - press: q
      - run: { command: git status --short, output: "A  beta.txt\n?? alpha.txt" }
