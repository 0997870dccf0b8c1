command: [sh, deploy.sh]
cwd: .
steps:
  - wait: { content: ^TARGET }
  - snapshot
  - input: "staging\n"
  - wait: { exit: 0 }
  - snapshot
