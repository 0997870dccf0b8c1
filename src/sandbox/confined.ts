/** A program that is to run in the sandbox. */
export interface Confined {
  command: readonly string[];
  cwd: string;
  env: Record<string, string>;
  /** The one folder that it may write to, which holds its workspace and its home. */
  root: string;
}
