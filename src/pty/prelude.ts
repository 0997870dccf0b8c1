// node-pty runs nothing of ours between its fork and the program. What must happen there is done by
// a shell, which then becomes the program, with the same pid, arguments and variables.

/** A program's arguments and its whole environment. */
export interface Launch {
  command: readonly string[];
  env: Record<string, string>;
}

export const ENV_PROGRAM = "/usr/bin/env";

/** Variables that a shell would change, drop or obey. They go round it, as arguments of `env`. */
const TOUCHED_BY_SHELLS = new RegExp(
  "\\W|^\\d|^(?:(?:BASH|COMP_|DYLD_|EPOCH|LC_|LD_|POSIX).*|PS\\d|_|DIRSTACK|E?UID|FUNCNAME|GROUPS|" +
    "HISTCMD|IFS|LINENO|OPT(?:ERR|IND)|(?:OLD)?PWD|PIPESTATUS|PPID|S?RANDOM|SECONDS|SHELLOPTS|SHLVL)$",
);

/** What to start so that `shell` runs `script`, with `name` as its `$0`, and then the program. */
export function withPrelude(
  shell: readonly string[],
  script: string,
  name: string,
  { command, env }: Launch,
): Launch {
  const variables = Object.entries(env);
  const carried = variables.filter(([variable]) => TOUCHED_BY_SHELLS.test(variable));
  const assignments = carried.map((pair) => pair.join("="));
  // env would take a program with "=" in its path for one more variable.
  const program = command[0]?.includes("=") ? ["/usr/bin/nice", "-n0", ...command] : command;
  const becomeProgram = `exec ${ENV_PROGRAM} -u _ -u SHLVL -u OLDPWD -- "$@"`;
  return {
    command: [...shell, "-c", `${script}\n${becomeProgram}`, name, ...assignments, ...program],
    env: Object.fromEntries(variables.filter((pair) => !carried.includes(pair))),
  };
}
