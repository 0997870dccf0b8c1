// Cases from other systems and runtimes, forced here.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { onLinux, temporaryFolder } from "./child.support.js";
import { childEnvironment } from "./index.js";
import { loadNativePty } from "./native.js";

// Two folders deep in the package, so that the bundle finds node-pty's addon.
const bundle = new URL(`../../dist/tests/pty-${process.pid}.mjs`, import.meta.url);
beforeAll(async () => {
  await build({
    entryPoints: [fileURLToPath(new URL("index.ts", import.meta.url))],
    outfile: fileURLToPath(bundle),
    bundle: true,
    format: "esm",
    platform: "node",
  });
  return () => rmSync(bundle, { force: true });
});

/** Runs the body of an async function, which has `start`, in a process of its own. */
function run(body, { setUp = ":", inWorker = false } = {}) {
  const source = `import(${JSON.stringify(bundle.href)}).then(async ({ spawnPty }) => {
    const start = (options) =>
      spawnPty({ command: ["cat"], env: {}, columns: 9, rows: 9, onData() {}, onExit() {}, ...options });
    ${body}
  })`;
  const script = inWorker
    ? `new worker_threads.Worker(${JSON.stringify(source)}, { eval: true })`
    : source;
  const args = ["-c", `${setUp}; exec "$0" -e "$1"`, process.execPath, script];
  return spawnSync("sh", args, { encoding: "utf8", timeout: 30_000, killSignal: "SIGKILL" });
}

function pretend(object, name, value) {
  const original = Object.getOwnPropertyDescriptor(object, name);
  Object.defineProperty(object, name, { value, configurable: true });
  onTestFinished(() => {
    if (original) Object.defineProperty(object, name, original);
    else delete object[name];
  });
}

test("in a worker, whose watchdog is handed the terminal, a read does not block", () => {
  const body = 'const pty = start(); pty.flushOutput(); await pty.close(); console.log("closed");';
  expect(run(body, { inWorker: true })).toMatchObject({ status: 0, stdout: "closed\n" });
});

test.each([
  ["at the first start", 'try { for (;;) fs.openSync("/dev/null"); } catch {}', "{}"],
  ["among many sessions", "", "{}"],
  ["with pipes", "", '{ stdin: "", stderr: "pipe", command: ["sleep", "100"] }'],
])("running out of descriptors %s is named", (_, before, options) => {
  const body = `console.log(); ${before}
    try { for (;;) start(${options}); } catch (error) { console.log(error.message); }
    process.exit();`;
  expect(run(body, { setUp: "ulimit -n 48" }).stdout).toMatch(/out of file descriptors.*ulimit -n/);
});

test.runIf(onLinux)("a session that is closed with no descriptor to spare still ends", () => {
  const body = `const pty = start({ command: ["sh", "-c", "trap '' HUP; sleep 100 & echo $!; wait"],
      async onData(job) {
        console.log();
        const held = [];
        try { for (;;) held.push(fs.openSync("/dev/null")); } catch {}
        await pty.close();
        for (const fd of held) fs.closeSync(fd);
        const status = "/proc/" + Number(Buffer.from(job)) + "/status";
        console.log(fs.existsSync(status) && /State:\\s+S/.test(fs.readFileSync(status)) ? "alive" : "ended");
      } });`;
  expect(run(body, { setUp: "ulimit -n 48" }).stdout.trim()).toBe("ended");
});

test("Apple's bash is told not to advertise zsh", () => {
  pretend(process, "platform", "darwin");
  expect(childEnvironment({}, {}).BASH_SILENCE_DEPRECATION_WARNING).toBe("1");
});

test("Bun is refused with the remedy", () => {
  pretend(process.versions, "bun", "1.5.0");
  expect(() => loadNativePty(createRequire(import.meta.url))).toThrow("Run the tests with Node");
});

test("musl is refused with the remedy, until node-pty has been built there", () => {
  const folder = temporaryFolder();
  const built = join(folder, "node_modules/node-pty/build/Release");
  const load = () => loadNativePty(createRequire(join(folder, "index.js")), true);
  const { devDependencies } = createRequire(import.meta.url)("../../package.json");
  const remedy = `npm_config_build_from_source=true npm install node-pty@${devDependencies["node-pty"]}`;
  expect(load).toThrow(remedy);
  mkdirSync(built, { recursive: true });
  writeFileSync(join(built, "../../package.json"), "{}");
  expect(load).toThrow(remedy);
  copyFileSync(`dist/pty/${process.platform}-${process.arch}/pty.node`, join(built, "pty.node"));
  expect(load().spawnHelper).toBe(join(realpathSync(built), "spawn-helper"));
});
