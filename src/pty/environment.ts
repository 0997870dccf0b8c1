import { fileURLToPath } from "node:url";
import { defined } from "../files/unless.js";

/** Variables that are not inherited, by reason. `*` stands for any text. docs/pty.md points here. */
const WITHHELD = {
  outerTerminal: `TERM TERM_* TERMCAP TERMINAL_EMULATOR COLUMNS LINES TMUX TMUX_PANE STY WINDOW
    WINDOWID ZELLIJ ZELLIJ_* GHOSTTY_* KITTY_* WEZTERM_* ALACRITTY_* ITERM_* KONSOLE_* VTE_VERSION
    GNOME_TERMINAL_* TERMINATOR_* TILIX_ID XTERM_* WARP_* WT_* ConEmu* VSCODE_* INSIDE_EMACS NVIM
    VIM_TERMINAL SSH_TTY SSH_CLIENT SSH_CONNECTION GPG_TTY`,
  outerShell: "PWD OLDPWD SHLVL _ PS1 PS2 PROMPT_COMMAND",
  painting: `NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM COLORFGBG COLOR
    NODE_DISABLE_COLORS PY_COLORS PYTHON_COLORS CARGO_TERM_* FORCE_HYPERLINK LS_COLORS LSCOLORS
    GREP_COLOR GREP_COLORS NCURSES_* ESCDELAY LESS LESS_TERMCAP_* FZF_DEFAULT_OPTS`,
  locale: "LANG LANGUAGE LC_*",
  continuousIntegration: `CI CI_* CONTINUOUS_INTEGRATION BUILD_ID BUILD_NUMBER RUN_ID GITHUB_ACTIONS
    GITEA_ACTIONS GITLAB_CI CIRCLECI TRAVIS BUILDKITE APPVEYOR DRONE JENKINS_URL TEAMCITY_VERSION
    TF_BUILD CODEBUILD_BUILD_ARN BITBUCKET_COMMIT`,
  testRunner: "TEST VITEST VITEST_* JEST_WORKER_ID NODE_TEST_CONTEXT NODE_CHANNEL_* FORCE_TTY",
};

/** Vite's constants, which vitest copies into the environment under very common names. */
const SET_BY_VITEST = ["MODE", "DEV", "PROD", "SSR", "BASE_URL"];

const SYSTEM_TERMINFO = ["/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo"];

const withheld = new RegExp(
  `^(?:${Object.values(WITHHELD).join(" ").replace(/\s+/g, "|").replaceAll("*", ".*")})$`,
);

/**
 * The environment of a child: what it inherits, less all that describes where the test runs, plus
 * Ghostty's identity. `overrides` win over both, and `undefined` there removes a variable.
 */
export function childEnvironment(
  inherited: NodeJS.ProcessEnv,
  overrides: Record<string, string | undefined>,
): Record<string, string> {
  const kept = Object.entries(inherited).filter(
    ([name, value]) =>
      !withheld.test(name) &&
      !(name === "NODE_ENV" && value === "test") &&
      !(SET_BY_VITEST.includes(name) && inherited.VITEST),
  );
  return defined({ ...Object.fromEntries(kept), ...identity(inherited), ...overrides });
}

function identity(inherited: NodeJS.ProcessEnv): Record<string, string | undefined> {
  const terminfo = fileURLToPath(new URL("../../terminfo", import.meta.url));
  const inheritedFolders = [inherited.TERMINFO, ...(inherited.TERMINFO_DIRS?.split(":") ?? [])];
  const folders = new Set([terminfo, ...inheritedFolders.filter(Boolean), ...SYSTEM_TERMINFO]);
  return {
    TERM: "xterm-ghostty",
    TERM_PROGRAM: "ghostty",
    TERM_PROGRAM_VERSION: "1.3.2",
    COLORTERM: "truecolor",
    // Each is the UTF-8 locale that its system has without installing anything.
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    // Apple's bash would begin with a notice about zsh.
    ...(process.platform === "darwin" && { BASH_SILENCE_DEPRECATION_WARNING: "1" }),
    TERMINFO: terminfo,
    TERMINFO_DIRS: [...folders].join(":"),
  };
}
