// Starts each shell without the user's configuration, and has it print OSC 133 marks: A before a new
// prompt, B once it reads a line, C before a command and D with its exit code. P;k=s says that the
// line is incomplete. Each carries an id, so that marks in a command's output are not mistaken.
// D has `job=` if there is more to say: the codes of a pipeline that had a fault, and the settings
// that are left off. C comes again with `fault=` and such codes when they occur within a line. zsh's
// has `or` if the line has a `||`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHELL_SETTINGS } from "../../checks/index.js";
import { onFile } from "../../files/errors.js";
import { makeScratchFolder } from "../../files/scratch-folder.js";
import type { Temporary } from "../../files/temporary.js";
import type { Environment } from "../environment.js";

export const SHELL_NAMES = ["bash", "zsh", "fish"] as const;
export type ShellName = (typeof SHELL_NAMES)[number];

export interface ShellSetup {
  command: string[];
  environment: Environment;
  /** To remove once the shell is gone. */
  directory?: Temporary;
}

/** Writes a mark with the escapes that printf and bash's prompts both read. */
type Mark = (fields: string) => string;

/** Without it, Ghostty erases the prompt at a resize and expects the shell to draw it again. */
const NEW_PROMPT = "A;redraw=0";

/** Matches the codes of a command or a pipeline, if one of them may stand for a fault signal. */
const HAS_FAULT = "*1[35][2-9]*";

/**
 * Runs before each command of bash or zsh, with the `$codes` of the one before it. A line starts
 * with those that the last line left, which are no news.
 */
const noteFault = (mark: Mark): string => `
  if [[ \${__ghostspec_fresh-} == 1 && $codes == "\${__ghostspec_left-}" ]]; then return 0; fi
  __ghostspec_fresh=0
  if [[ $codes == ${HAS_FAULT} ]]; then printf '${mark("C;fault=%s")}' "$codes" >/dev/tty || :; fi`;

/**
 * Adds to `$job`, in bash or zsh. Only the shell can ask in time, since its editor changes the
 * settings right after the prompt.
 */
const NOTE_SETTINGS = `
  local name settings=" $(command -p stty -a </dev/tty || :) "
  for name in ${SHELL_SETTINGS.join(" ")}; do
    if [[ $settings == *[[:space:]]-"$name"[[:space:]]* ]]; then job=$job,-$name; fi
  done`;

function bash(mark: Mark, noteSettings: string): ShellSetup {
  // Functions and subshells inherit a DEBUG trap under `set -T`. It passes `$_` as its last argument,
  // which leaves that as it was. Before 4.4 there is no PS0, and the trap stands in for that.
  // bash 5.2 empties PIPESTATUS for good if PROMPT_COMMAND is what first sets it. So it comes from
  // the environment, as a number, and PS0 makes it an array.
  const script = `
    export -n PROMPT_COMMAND PIPESTATUS
    unset HISTFILE MAILCHECK
    set +H -T
    bind 'set convert-meta off'
    unset INPUTRC
    PS1='\\[${mark("P;k=i")}\\]$ '
    PS2='\\[${mark("P;k=s")}\\]> '
    __ghostspec_prompt() {
      local code=$? job="\${PIPESTATUS[*]}"
      job=\${job//[^0-9]/,}
      __ghostspec_left=$job
      [[ $job == ${HAS_FAULT},* ]] || job=
      if [[ \${__ghostspec_prompted-} ]]; then :; ${noteSettings}
      fi
      __ghostspec_prompted=1
      printf '${mark("D;%s")}${mark(NEW_PROMPT)}' "$code\${job:+;job=$job}" >/dev/tty
      local ready='\\[${mark("B")}\\]'
      [[ $PS1 == *"$ready"* ]] || PS1=$PS1$ready
    }
    PROMPT_COMMAND='{ __ghostspec_prompt; } 2>/dev/null'
    if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
      PS0='\${__ghostspec_nothing[PIPESTATUS[0] += 0, __ghostspec_fresh = 1]-}${mark("C")}'
      __ghostspec_watch() {
        local codes=\${1//[^0-9]/,}
        ${noteFault(mark)}
      }
      trap '{ __ghostspec_watch "\${PIPESTATUS[*]-}" "$_"; } 2>/dev/null' DEBUG
    else
      unset PIPESTATUS
      __ghostspec_start() {
        trap - DEBUG
        [[ $BASH_COMMAND == __ghostspec_prompt* ]] || printf '${mark("C")}' >/dev/tty
      }
      __ghostspec_trap='{ __ghostspec_start "$_"; } 2>/dev/null'
      PROMPT_COMMAND="$PROMPT_COMMAND"'; { trap "$__ghostspec_trap" DEBUG; } 2>/dev/null'
    fi
    eval "$PROMPT_COMMAND"`;
  return {
    // With --rcfile, Debian's bash would still read the system's file.
    command: ["bash", "--noprofile", "--norc", "-i"],
    environment: {
      PROMPT_COMMAND: script,
      INPUTRC: "/dev/null",
      HISTFILE: "/dev/null",
      PIPESTATUS: "0",
    },
  };
}

function zsh(mark: Mark, noteSettings: string): ShellSetup {
  const script = `
    unset ZDOTDIR HISTFILE
    unsetopt rcs bang_hist prompt_sp prompt_cr
    setopt interactive_comments
    bindkey -e
    PS1='$ '
    PS2='> '
    __ghostspec_end() {
      local code=$? job=\${(j:,:)pipestatus}
      __ghostspec_left=$job
      [[ $job == ${HAS_FAULT},* ]] || job=
      ${noteSettings}
      printf '${mark("D;%s")}${mark(NEW_PROMPT)}' "$code\${job:+;job=$job}"
    }
    __ghostspec_prompt() { { __ghostspec_end } >/dev/tty 2>/dev/null }
    __ghostspec_start() {
      { printf '${mark("C%s")}' "\${\${(M)3:#*'||'*}:+;or}"; __ghostspec_fresh=1 } >/dev/tty 2>/dev/null
    }
    TRAPDEBUG() {
      {
        local codes=\${(j:,:)pipestatus}
        ${noteFault(mark)}
      } 2>/dev/null
    }
    zle-line-init() {
      if [[ $CONTEXT == start ]]; then printf '${mark("B")}' >/dev/tty
      elif [[ $CONTEXT == cont ]]; then printf '${mark("P;k=s")}' >/dev/tty
      fi
    }
    zle -N zle-line-init
    precmd_functions=(__ghostspec_prompt)
    preexec_functions=(__ghostspec_start)`;
  // zsh takes commands at its start only from a file.
  const directory = makeScratchFolder();
  onFile(directory.path, "write", () => writeFileSync(join(directory.path, ".zshenv"), script));
  return { command: ["zsh", "-i"], environment: { ZDOTDIR: directory.path }, directory };
}

function fish(mark: Mark): ShellSetup {
  // fish gives no new prompt and no status after a syntax error. 123 is its code for a bad command.
  const script = `
    set -g fish_greeting
    set -g fish_autosuggestion_enabled 0
    function fish_prompt; printf '$ ${mark("B")}'; end
    function __ghostspec_prompt --on-event fish_prompt; printf '${mark(NEW_PROMPT)}'; end
    function __ghostspec_start --on-event fish_preexec; printf '${mark("C")}'; end
    function __ghostspec_end --on-event fish_postexec
      printf '${mark("D;%s%s")}' $status (string join , $pipestatus | string replace -rf '.*1[35][2-9].*,.*' ';job=$0')
    end
    function __ghostspec_watch --on-process-exit 0
      if string match -qr '^1[35][2-9]$' -- $argv[3]; printf '${mark("C;fault=%s")}' $argv[3] >/dev/tty; end
    end
    function __ghostspec_error --on-event fish_posterror
      printf '${mark("D;123")}${mark(NEW_PROMPT)}'
    end
    function __ghostspec_check
      commandline --is-valid
      or test $status != 2
      and not string match -qr '(?<!\\x5c)(\\x5c\\x5c)*\\x5c$' -- (commandline)[-1]
      or printf '${mark("P;k=s")}'
    end
    function __ghostspec_cancel --on-event fish_cancel; printf '${mark("B")}'; end
    if string match -q '3.*' $version
      bind \\r '__ghostspec_check; commandline -f execute'
    else
      bind enter __ghostspec_check execute
    end`;
  return {
    command: ["fish", "--no-config", "--private", "--interactive", "--init-command", script],
    environment: {},
  };
}

/** With `notesSettings`, each prompt runs `stty`. fish puts the settings right before it could. */
export function setUpShell(name: ShellName, id: string, notesSettings: boolean): ShellSetup {
  const mark: Mark = (fields) => `\\e]133;${fields};aid=${id}\\a`;
  return { bash, zsh, fish }[name](mark, notesSettings ? NOTE_SETTINGS : "");
}
