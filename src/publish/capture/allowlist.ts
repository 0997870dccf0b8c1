import { isAbsolute } from "node:path";
import picomatch from "picomatch";

/** Source and prose. Configuration and data, where secrets live, are left out. */
const DEFAULT_ALLOWLIST = [
  "**/*.{md,mdx,txt,rst,html,css,scss,astro,vue,svelte}",
  "**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}",
  "**/*.{c,h,cc,cpp,hpp,cs,go,java,kt,lua,php,py,rb,rs,swift,zig}",
];

/** Read as widely as .gitignore would read it, since one that misses would publish the file. */
function exclusions(glob: string): string[] {
  const path = glob.replace(/\/+$/, "");
  const anchored = path.includes("/") ? path : `**/${path}`;
  return [anchored, `${anchored}/**`];
}

/** Whether a file's contents may be published. `!glob` excludes, and `*` skips dot files. */
export function createAllowlist(globs: readonly string[]): (path: string) => boolean {
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const unwanted = globs
    .filter((glob) => glob.startsWith("!"))
    .flatMap((glob) => exclusions(glob.slice(1)));
  const allowed = picomatch(wanted.length > 0 ? wanted : DEFAULT_ALLOWLIST);
  const excluded = picomatch(unwanted, { dot: true });
  return (path) => !isAbsolute(path) && allowed(path) && !excluded(path);
}
