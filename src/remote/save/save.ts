// `journal` and `tape` keep what happened. `compose` makes steps of it, with checks from `infer`,
// and `yaml` or `typescript` writes them. The caller, not the server, writes the file.
import { basename, dirname, isAbsolute, relative, resolve } from "node:path";
import { composeSteps } from "../../codegen/compose.js";
import type { FileChange } from "../../codegen/history.js";
import type { SavedSpec, Word } from "../../codegen/saved-spec.js";
import { typescriptSpec } from "../../codegen/typescript.js";
import { Variables } from "../../codegen/variables.js";
import { Volatile } from "../../codegen/volatile.js";
import { yamlSpec } from "../../codegen/yaml.js";
import { defined } from "../../files/unless.js";
import { quote } from "../../model/index.js";
import type { CallOf } from "../calls.js";
import type { KeptSession } from "../kept-session.js";
import type { Reply } from "../reply.js";
import { resultsAmong } from "./inventory.js";

type Place = Pick<SavedSpec, "cwd" | "workspace">;

/** Whether it is a file that `save` wrote, or a folder that it made for one. */
const isOurs = ({ savedPaths }: KeptSession, path: string): boolean =>
  savedPaths.some((saved) => `${saved}/`.startsWith(`${path}/`));

/** Where the test runs. Files that the program has changed would make a second run differ. */
function placeFor(
  kept: KeptSession,
  directory: string,
  changed: FileChange[],
): { place: Place; warnings?: string[] } {
  const { cwd, workspace, command } = kept.opening;
  const from = (path: string): string => relative(directory, path) || ".";
  if (workspace) return { place: { workspace: { from: from(workspace) } } };
  if (kept.opening.options?.setup) return { place: { workspace: {} } };
  if (changed.length === 0) return { place: { cwd: from(cwd) } };
  const reachesOut = command.some((word) => word.includes("../") || word.includes(cwd));
  if (kept.filesAtStart.entries.size === 0 && !reachesOut) return { place: { workspace: {} } };
  const warning =
    `${quote(changed[0]?.path ?? "")} has changed since the session opened, so the test means something only ` +
    "once that is undone. With a workspace, a session and its test run in a copy of a directory";
  return { place: { cwd: from(cwd) }, warnings: [warning] };
}

/** The command and the variables, with each secret among them taken from a variable. */
function launchOf({ opening, privacy }: KeptSession, directory: string, variables: Variables) {
  const { shell, command, env = {}, cwd } = opening;
  const masked = privacy.data({ command, env });
  const word = (value: string, shown: string | undefined, name: string): Word => {
    const isPlain = (text: string): boolean => privacy.storable(text) === text;
    if (value === shown && isPlain(value)) return [value];
    const pieces = variables.split(value);
    const texts = pieces.filter((piece) => typeof piece === "string");
    // A word may be a secret only for what stands beside it, and then no piece of it shows that.
    if (texts.length < pieces.length && texts.every(isPlain)) return pieces;
    const wanted = /^[A-Za-z_]\w*$/.test(name) ? name : undefined;
    return [variables.standIn(value, privacy.storable(shown ?? ""), wanted)];
  };
  const words = command.map((value, index) => word(value, masked.command[index], "SECRET"));
  // A spec looks for a relative program beside itself first.
  const [program = ""] = command;
  if (program === masked.command[0] && program.includes("/") && !isAbsolute(program)) {
    const path = relative(directory, resolve(opening.workspace ?? cwd, program));
    if (directory !== cwd || opening.workspace) words[0] = { path };
  }
  const entries = Object.entries(env).map(([name, value]) => [
    name,
    word(value, masked.env[name], name),
  ]);
  return {
    ...(shell ? { shell } : { command: words }),
    env: entries.length > 0 ? (Object.fromEntries(entries) as Record<string, Word>) : undefined,
  };
}

export async function save(kept: KeptSession, { path, as, title }: CallOf<"save">): Promise<Reply> {
  const { session, opening, privacy, keyboard } = kept;
  await kept.readiness.reaction();
  const problems = await kept.problems();
  keyboard.endPassword();
  kept.savedPaths.push(path);
  if (as === "dump") {
    const dump = await privacy.storableDump(kept.tape.dump(opening.command));
    return { ...problems, content: Buffer.from(dump).toString("base64") };
  }
  const directory = dirname(path);
  const variables = new Variables(session.secrets.variables);
  const changed = kept.filesAtStart
    .changesIn(session.directory)
    .filter((change) => !isOurs(kept, resolve(session.directory, change.path)));
  const { place, warnings = [] } = placeFor(kept, directory, changed);
  const places = [
    opening.cwd,
    ...(opening.workspace || opening.options?.setup ? [dirname(session.workspace)] : []),
  ];
  const volatile = new Volatile(kept.pid, places);
  const steps = composeSteps(kept.journal.history(), {
    files: resultsAmong(changed),
    warn: (warning) => warnings.push(warning),
    privacy,
    volatile,
    variables,
    deadline: session.deadline,
  });
  if (!steps.some((step) => "expect" in step || "run" in step)) {
    throw new Error("the program has shown nothing that a test could expect");
  }
  const options = JSON.stringify(opening.writtenOptions ?? {});
  if (privacy.storable(options) !== options)
    throw new Error("an option of open holds a secret, so no spec can hold it");
  const spec = defined<SavedSpec>({
    title: title ?? (basename(path).split(".")[0] || "session"),
    ...launchOf(kept, directory, variables),
    ...place,
    ...{ columns: opening.columns, rows: opening.rows, deadline: opening.timeout },
    options: { read: opening.options ?? {}, written: opening.writtenOptions ?? {} },
    steps,
  });
  const told = [...privacy.data(warnings), ...variables.notes];
  return defined({
    ...problems,
    content: as === "yaml" ? yamlSpec(spec) : typescriptSpec(spec, opening.cwd),
    variables: variables.names.length > 0 ? variables.names : undefined,
    warnings: told.length > 0 ? told : undefined,
  });
}
