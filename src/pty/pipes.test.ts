import { createHash, randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { node, shell, start, temporaryFolder } from "./child.support.js";

async function printedBy(child) {
  await child.exit();
  return child.text();
}

test("stdin is a pipe while the output and /dev/tty stay the terminal", async () => {
  const child = shell(
    `[ -p /dev/stdin ] && [ -t 1 ] && [ -t 2 ] && echo "$$ <$(cat)>"; read key </dev/tty; echo "<$key>"`,
    { stdin: "é\nb" },
  );
  await child.printed(/b>\r\n/);
  await child.type("k\r");
  expect(await printedBy(child)).toBe(`${child.pty.pid} <é\r\nb>\r\nk\r\n<k>\r\n`);
});

test("megabytes of any bytes arrive whole", async () => {
  const stdin = randomBytes(3 << 20);
  const child = node(
    'console.log(crypto.createHash("sha1").update(fs.readFileSync(0)).digest("hex"))',
    { stdin },
  );
  expect(await printedBy(child)).toContain(createHash("sha1").update(stdin).digest("hex"));
});

test.each(["", "text"])("/dev/stdin opens after %j has all been written", async (stdin) => {
  const child = node('console.log("<" + fs.readFileSync("/dev/stdin") + ">")', { stdin });
  expect(await printedBy(child)).toBe(`<${stdin}>\r\n`);
});

test("a program that leaves its input unread exits as it would, and no file is left", async () => {
  const folder = temporaryFolder();
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = { stdin: Buffer.alloc(1 << 20), stderr: "pipe" };
  const child = shell("exit 3", options);
  expect(await child.exit()).toEqual({ code: 3, signal: null });
  expect([child.text(), child.pty.piped("stderr")]).toEqual(["", ""]);
  await shell("cat", options).pty.close();
  expect(readdirSync(folder)).toEqual([]);
});

test("stderr stays off the terminal, and is whole at the exit", async () => {
  const expected = `${Array.from({ length: 30_000 }, (_, index) => `${index + 1}\n`).join("")}é`;
  for (let run = 0; run < 10; run++) {
    const child = shell("[ -t 0 ] && echo out; seq 30000 >&2; printf é >/dev/stderr", {
      stderr: "pipe",
    });
    expect(await printedBy(child)).toBe("out\r\n");
    expect(child.pty.piped("stderr") === expected).toBe(true);
  }
});

test("stderr can be read while the program runs", async () => {
  const child = shell("echo first >&2; echo second; cat", { stderr: "pipe" });
  await child.printed(/second/);
  expect(child.pty.piped("stderr")).toBe("first\n");
  expect(start(["cat"]).pty.piped("stderr")).toBeUndefined();
});

test("stderr past its limit throws, and is not passed off as whole", async () => {
  const child = shell("head -c 68000000 /dev/zero >&2", { stderr: "pipe" });
  await child.exit();
  expect(() => child.pty.piped("stderr")).toThrow("over 64 MiB");
});

const pixels = { width: 800, height: 480 };
const preludes = [{ stdin: "" }, { pixels }, { pixels, stderr: "pipe" }];

test.each(preludes)("the environment is the same with %j as without", async (prelude) => {
  const awkward =
    "PS1 IFS SHLVL OLDPWD _ a-b -u 1x BASH_ENV LC_ALL RANDOM SHELLOPTS CDPATH ENV PWD";
  const variables = async (env, options) =>
    (await printedBy(start(["/usr/bin/env"], { env, ...options }))).split("\r\n").sort();
  for (const env of [{}, Object.fromEntries(awkward.split(" ").map((name) => [name, "$(a) b"]))])
    expect(await variables(env, prelude)).toEqual(await variables(env, {}));
});

test.each(preludes)("with %j the program's path and arguments stay text", async (prelude) => {
  const folder = join(temporaryFolder(), "a=b $(c)");
  mkdirSync(folder);
  writeFileSync(join(folder, "show"), '#!/bin/sh\nprintf "<%s>" "$@"', { mode: 0o755 });
  const child = start([join(folder, "show"), "", "$(id) *", "x=y"], prelude);
  expect(await printedBy(child)).toBe("<><$(id) *><x=y>");
});

test.each([
  [{ stdin: 7 }, "stdin is the text or the bytes"],
  [{ stderr: true }, 'stderr is "pipe"'],
])("%j is refused", (options, message) => {
  expect(() => start(["cat"], options)).toThrow(message);
});
