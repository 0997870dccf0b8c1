import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";
import { unlessThrown } from "../files/unless.js";
import { quote } from "../model/index.js";
import type { CallSite } from "../session/index.js";

const FRAME = /^\s+at (?:async )?(?:.* \()?(.+?):\d+:\d+\)?$/gm;
const IMPORT = /^(?!import type)(?:import\b[^"';]*|.*\brequire\()["']([^"'\n]+)["']/gm;
const ADAPTER = /^ghostspec\/(vitest|jest|expect)$/;
const PAINTS_NOTHING = /^(ghostspec|vitest|@jest)\b/;

/** The imports of the spec that may have chosen their colours before we could. */
function colorHint({ stack = "" }: CallSite): string | undefined {
  const files = Array.from(stack.matchAll(FRAME), ([, path = ""]) => path);
  const file = files.find((path) => !path.includes("node_modules")) ?? "";
  const source = unlessThrown(() =>
    readFileSync(file.startsWith("file:") ? fileURLToPath(file) : file, "utf8"),
  );
  const imports = Array.from(source?.matchAll(IMPORT) ?? [], ([, name = ""]) => name);
  const adapter = imports.findIndex((name) => ADAPTER.test(name));
  const earlier = imports
    .slice(0, Math.max(0, adapter))
    .filter((name) => !isBuiltin(name) && !PAINTS_NOTHING.test(name));
  if (earlier.length === 0) return undefined;
  return (
    `The spec imports ${earlier.map((name) => quote(name)).join(", ")} before ` +
    `${quote(imports[adapter] ?? "")}, so a colour that is chosen at import follows your shell. ` +
    `Import ${quote(imports[adapter] ?? "")} first.`
  );
}

/** For a check of styles in memory. */
export function withColorHint(check: Promise<void>, site: CallSite): Promise<void> {
  return check.catch((error: Error) => {
    const hint = colorHint(site);
    if (hint) error.message += `\nHint: ${hint}`;
    throw error;
  });
}
