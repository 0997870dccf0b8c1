import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unlessThrown } from "../../files/unless.js";

/**
 * Inquirer colours the marks of its theme when it is imported, which may be before our adapter. The
 * theme is one shared object, so a second copy of its module can supply the colours.
 */
export async function recolorInquirer(): Promise<void> {
  const project = createRequire(join(process.cwd(), "package.json"));
  const prompts = unlessThrown(() => project.resolve("@inquirer/select"));
  const core = unlessThrown(() =>
    (prompts ? createRequire(prompts) : project).resolve("@inquirer/core"),
  );
  const file = core && join(dirname(core), "lib/theme.js");
  if (!file || !existsSync(file)) return;
  const { href } = pathToFileURL(file);
  const [used, fresh] = await Promise.all([import(href), import(`${href}?in-color`)]);
  if (used.defaultTheme) Object.assign(used.defaultTheme, fresh.defaultTheme);
}
