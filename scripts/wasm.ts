import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { writeAtomically } from "./wasm/files.js";
import { readPin } from "./wasm/pin-file.js";
import { run, say } from "./wasm/report.js";
import { addToCache, BINARY, checkIsGhostty, installPinned, sha256Of } from "./wasm/store.js";

function installOwnBuild(file: string): void {
  const { sha256 } = readPin();
  // npm runs scripts at the top of the package, and says where it was started.
  const bytes = readFileSync(resolve(process.env.INIT_CWD ?? ".", file));
  checkIsGhostty(bytes, file);
  writeAtomically(BINARY, bytes);
  if (sha256Of(bytes) === sha256) addToCache(bytes);
  else say(`using ${file} until \`make wasm\`, \`npm install\` or \`npm pack\` restores the pin`);
}

await run(async () => {
  const { values } = parseArgs({
    options: {
      from: { type: "string" },
      // For packing, where GHOSTSPEC_WASM is no substitute.
      required: { type: "boolean" },
    },
  });
  if (values.from !== undefined) return installOwnBuild(values.from);
  const pin = readPin();
  try {
    await installPinned(pin);
  } catch (error) {
    if (values.required || !process.env.GHOSTSPEC_WASM) throw error;
    say("going on without the pinned binary, since GHOSTSPEC_WASM is set");
  }
});
