import { parseArgs } from "node:util";
import { writeAtomically } from "./wasm/files.js";
import { PIN_FILE, parseOrigin, type Source, writePin } from "./wasm/pin-file.js";
import { run, say } from "./wasm/report.js";
import { download, nameOf } from "./wasm/sources.js";
import { addToCache, BINARY, checkIsGhostty, sha256Of } from "./wasm/store.js";

const USAGE =
  "usage: make pin COMMIT=<Ghostty commit> [PACKAGE=<name@version> [FILE=<path in it>]] " +
  "[URL=<url>] [SHA256=<expected>]";

async function fetchBuild(source: Source): Promise<Buffer> {
  const bytes = await download(source).catch((cause: unknown) => {
    throw new Error(nameOf(source), { cause });
  });
  checkIsGhostty(bytes, nameOf(source));
  return bytes;
}

await run(async () => {
  const { values } = parseArgs({
    options: {
      commit: { type: "string" },
      package: { type: "string" },
      file: { type: "string", default: "ghostty-vt.wasm" },
      url: { type: "string" },
      sha256: { type: "string" },
    },
  });
  if (!values.commit || !(values.package || values.url)) throw new Error(USAGE);
  const origin = parseOrigin({
    commit: values.commit,
    sources: [
      ...(values.package ? [{ npm: values.package, file: values.file }] : []),
      ...(values.url ? [{ url: values.url }] : []),
    ],
  });

  let sha256 = values.sha256?.toLowerCase() ?? "";
  let binary: Uint8Array = new Uint8Array();
  for (const source of origin.sources) {
    binary = await fetchBuild(source);
    const actual = sha256Of(binary);
    sha256 ||= actual;
    if (actual !== sha256) {
      throw new Error(`${nameOf(source)}: checksum mismatch: expected ${sha256}, got ${actual}`);
    }
  }
  addToCache(binary);
  writePin({ ...origin, sha256 });
  writeAtomically(BINARY, binary);
  say(`${PIN_FILE} now pins ${sha256}; run \`make check\` before committing it`);
});
