# What each lazygit spec starts from: a repository with one commit, and no pop-ups or network.
command: [lazygit]
deadline: 20000
columns: 120
rows: 40
setup:
  - mkdir ~/.config/lazygit
  - |
    cat >~/.config/lazygit/config.yml <<END
    disableStartupPopups: true
    update: { method: never }
    git: { autoFetch: false }
    END
  - git config --global user.name Ada
  - git config --global user.email ada@example.com
  - git init --quiet --initial-branch main
  - commit() { echo "$1" >"$1.txt"; git add "$1.txt"; git commit --quiet --message "add $1"; }
  - commit base
before:
  - expect: { pane: Commits, text: add base }
define:
  branches:
    - press: "3"
    - expect: { pane: Local branches, focused: true }
  commits:
    - press: "4"
    - expect: { pane: Commits, focused: true }
