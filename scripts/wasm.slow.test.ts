import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { expect, test } from "vitest";
import { build, COMMIT, checkout, sha256 } from "./wasm/checkout.support.js";

const [pinned, other] = [build("a"), build("b")];
const entry = `${sha256(pinned)}.wasm`;

test("each failing source is reported, and the first good one is used and cached", async () => {
  const place = await checkout();
  place.pin(pinned, [
    { url: `${place.origin}/absent` },
    { url: `${place.origin}/cut` },
    place.serve("/wrong", other),
    place.serve("/right", pinned),
    place.serve("/spare", pinned),
  ]);
  const { ok, stdout, stderr } = await place.script("wasm");
  expect(stderr).toContain("/absent: HTTP 404");
  expect(stderr).toContain("/cut: ");
  expect(stderr).toContain(
    `/wrong: checksum mismatch: expected ${sha256(pinned)}, got ${sha256(other)}`,
  );
  expect([ok, stdout, place.installed()]).toEqual([true, "", sha256(pinned)]);
  expect(readdirSync(place.cache)).toEqual([entry]);

  rmSync(join(place.root, "wasm/ghostty-vt.wasm"));
  await place.script("wasm");
  expect(place.installed()).toBe(sha256(pinned));
  expect(place.requests).toEqual(["/absent", "/cut", "/wrong", "/right"]);
});

test("a package comes through npm and its configured registry, even in a dry run", async () => {
  const place = await checkout();
  const source = place.publish("engine", "lib/vt.wasm", pinned);
  place.pin(pinned, [{ ...source, npm: "absent@1.0.0" }, { ...source, file: "vt.wasm" }, source]);
  const { stderr } = await place.script("wasm", [], { npm_config_dry_run: "true" });
  expect(stderr).toMatch(/absent@1.0.0: .*404/s);
  expect(stderr).toContain("engine@1.0.0: it has no file vt.wasm");
  expect(place.installed()).toBe(sha256(pinned));
});

test("when every source fails, nothing unverified is left", async () => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/wrong", other), { url: `${place.origin}/cut` }]);
  writeFileSync(join(place.root, "wasm/ghostty-vt.wasm"), "stale");
  const { ok, stderr } = await place.script("wasm");
  expect(stderr).toContain("no source in wasm/pin.json");
  expect([ok, place.files()]).toEqual([false, ["pin.json"]]);
  expect(() => readdirSync(place.cache)).toThrow("ENOENT");
});

test("a damaged cache entry is replaced", async () => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/right", pinned)]);
  mkdirSync(place.cache, { recursive: true });
  writeFileSync(join(place.cache, entry), pinned.subarray(0, 100));
  expect((await place.script("wasm")).stderr).toContain(`${entry}: checksum mismatch`);
  expect(place.installed()).toBe(sha256(pinned));
  expect(sha256(readFileSync(join(place.cache, entry)))).toBe(sha256(pinned));
});

test("the cache is under HOME without XDG_CACHE_HOME, and may be unwritable", async () => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/right", pinned)]);
  await place.script("wasm", [], { XDG_CACHE_HOME: "" });
  expect(readdirSync(join(place.top, "home/.cache/ghostspec"))).toEqual([entry]);

  rmSync(join(place.root, "wasm/ghostty-vt.wasm"));
  const { stderr } = await place.script("wasm", [], {
    XDG_CACHE_HOME: join(place.root, "Makefile"),
  });
  expect(stderr).toContain("not cached");
  expect(place.installed()).toBe(sha256(pinned));
});

test("with GHOSTSPEC_WASM and no source, the step after an install passes but packing fails", async () => {
  const place = await checkout();
  place.pin(pinned, [{ url: `${place.origin}/absent` }]);
  const own = { GHOSTSPEC_WASM: "own.wasm" };
  expect((await place.run(["npm", "run", "postprepare"], own)).ok).toBe(true);
  expect(await place.run(["npm", "pack"], own)).toMatchObject({
    ok: false,
    stderr: expect.stringContaining("no source in wasm/pin.json"),
  });
});

test("FROM takes a build of one's own, and npm pack still ships the pinned one", async () => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/right", pinned)]);
  writeFileSync(join(place.top, "my build's.wasm"), other);
  await place.make("wasm", "FROM=../my build's.wasm");
  await place.make("wasm/ghostty-vt.wasm");
  expect([place.installed(), place.requests]).toEqual([sha256(other), []]);

  writeFileSync(join(place.root, "wasm/ghostty-vt.wasm.1.tmp"), "left by a killed run");
  const [{ filename }] = JSON.parse((await place.run(["npm", "pack", "--json"])).stdout);
  extract({ file: join(place.root, filename), cwd: place.top, sync: true });
  const shipped = join(place.top, "package/wasm");
  expect(readdirSync(shipped).sort()).toEqual(["ghostty-vt.wasm", "pin.json"]);
  expect(sha256(readFileSync(join(shipped, "ghostty-vt.wasm")))).toBe(sha256(pinned));
});

test.each([
  ["missing.wasm", /no such file.*missing\.wasm/],
  ["Makefile", /Makefile is not a WebAssembly module/],
  ["empty.wasm", /empty\.wasm is not libghostty-vt/],
])("--from %s is refused", async (file, message) => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/right", pinned)]);
  writeFileSync(join(place.root, "empty.wasm"), "\0asm\x01\0\0\0");
  const { ok, stderr } = await place.script("wasm", ["--from", file]);
  expect(stderr).toMatch(message);
  expect([ok, place.files()]).toEqual([false, ["pin.json"]]);
});

test("a pin saved with a BOM and CRLF reads like a clean one", async () => {
  const place = await checkout();
  place.pin(pinned, [place.serve("/right", pinned)]);
  writeFileSync(join(place.root, "wasm/pin.json"), `\uFEFF${place.pinText()}\r\n`);
  await place.script("wasm");
  expect(place.installed()).toBe(sha256(pinned));
});

test.each([
  ['"sha256":"', '"sha256":"x', /pin\.json: sha256: must be 64 hex digits/],
  ["@1.0.0", "@latest", /pin\.json: sources\.0\.npm: must be name@exact\.version/],
  ["{", "{,", /pin\.json: .*position 1/],
])("a pin with %s changed to %s is refused, naming the place", async (from, to, message) => {
  const place = await checkout();
  place.pin(pinned, [{ npm: "engine@1.0.0", file: "vt.wasm" }]);
  writeFileSync(join(place.root, "wasm/pin.json"), place.pinText().replace(from, to));
  expect(await place.script("wasm")).toMatchObject({
    ok: false,
    stderr: expect.stringMatching(message),
  });
});

test("make pin moves the pin and the binary to a package and a URL", async () => {
  const place = await checkout();
  const sources = [place.publish("engine", "lib/vt.wasm", other), place.serve("/b?x=1&y", other)];
  const url = `URL=${place.origin}/b?x=1&y`;
  await place.make("pin", `COMMIT=${COMMIT}`, "PACKAGE=engine@1.0.0", "FILE=lib/vt.wasm", url);
  expect(JSON.parse(place.pinText())).toEqual({ commit: COMMIT, sha256: sha256(other), sources });
  expect(place.installed()).toBe(sha256(other));
});

test("a pin that cannot be moved stays as it was", async () => {
  const place = await checkout();
  const { url } = place.serve("/right", pinned);
  place.pin(pinned, [{ url }]);
  const before = place.pinText();
  const page = place.serve("/page", Buffer.from("<html>")).url;
  const differing = place.publish("engine", "ghostty-vt.wasm", other).npm;
  const refusals: [string[], RegExp][] = [
    [["--url", url], /usage: make pin/],
    [["--commit", "main", "--url", url], /commit: must be 40 hex digits/],
    [["--commit", COMMIT, "--url", `${url}-not`], /right-not: HTTP 404/],
    [["--commit", COMMIT, "--url", page], /page is not a WebAssembly module/],
    [["--commit", COMMIT, "--url", url, "--sha256", sha256(other)], /checksum mismatch/],
    [["--commit", COMMIT, "--url", url, "--package", differing], /right: checksum mismatch/],
  ];
  for (const [args, message] of refusals) {
    expect(await place.script("pin", args)).toMatchObject({
      ok: false,
      stderr: expect.stringMatching(message),
    });
  }
  expect([place.pinText(), place.files()]).toEqual([before, ["pin.json"]]);
});
