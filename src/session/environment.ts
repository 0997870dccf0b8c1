import { Capabilities, GHOSTTY_VERSION } from "../emulator/index.js";

/** `undefined` removes a variable. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** The variables that describe the terminal, under the user's own. */
export function terminalVariables(capabilities: Capabilities, overrides: Environment): Environment {
  for (const [name, value] of Object.entries(overrides)) {
    if (value === undefined || typeof value === "string") continue;
    throw new TypeError(`environment.${name} must be a string or undefined, not ${typeof value}`);
  }
  const isGhostty = capabilities.term === Capabilities.GHOSTTY.term;
  return {
    TERM: capabilities.term,
    TERM_PROGRAM: isGhostty ? "ghostty" : undefined,
    TERM_PROGRAM_VERSION: isGhostty ? GHOSTTY_VERSION : undefined,
    COLORTERM: capabilities.trueColor ? "truecolor" : undefined,
    ...overrides,
  };
}
