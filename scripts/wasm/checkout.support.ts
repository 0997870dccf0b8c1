import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { create } from "tar";
import { onTestFinished } from "vitest";

const project = fileURLToPath(new URL("../..", import.meta.url));

export const COMMIT = "0123456789".repeat(4);

export const sha256 = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");

/** The real binary, made distinct by a custom section with a one-letter name. */
export function build(letter: string): Buffer {
  const real = readFileSync(process.env.GHOSTSPEC_WASM ?? join(project, "wasm/ghostty-vt.wasm"));
  return Buffer.concat([real, Buffer.from([0, 2, 1]), Buffer.from(letter)]);
}

/** A temporary checkout of the scripts, with its own caches and a loopback server and registry. */
export async function checkout() {
  const top = mkdtempSync(join(tmpdir(), "ghostspec-checkout-"));
  const root = join(top, "check out");
  const cache = join(top, "cache/ghostspec");
  mkdirSync(join(root, "wasm"), { recursive: true });
  for (const path of ["scripts", "Makefile", ".gitignore", "package-lock.json"]) {
    cpSync(join(project, path), join(root, path), { recursive: true });
  }
  symlinkSync(join(project, "node_modules"), join(root, "node_modules"));
  const manifest = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
  manifest.scripts.build = "true";
  writeFileSync(join(root, "package.json"), JSON.stringify(manifest));

  const served = new Map<string, Buffer | string>();
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    if (url === "/cut") {
      response.writeHead(200, { "content-length": 1000 }).write("part", () => response.destroy());
    } else response.writeHead(served.has(url) ? 200 : 404).end(served.get(url));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.close();
    rmSync(top, { recursive: true, force: true });
  });

  function run(command: string[], variables: Record<string, string> = {}) {
    const env = {
      PATH: process.env.PATH,
      HOME: join(top, "home"),
      XDG_CACHE_HOME: join(top, "cache"),
      npm_config_registry: origin,
      npm_config_noproxy: "127.0.0.1",
      npm_config_update_notifier: "false",
      ...variables,
    };
    return new Promise<{ ok: boolean; stdout: string; stderr: string }>((resolve) => {
      execFile(command[0] ?? "", command.slice(1), { cwd: root, env }, (error, stdout, stderr) =>
        resolve({ ok: error === null, stdout, stderr }),
      );
    });
  }

  return {
    top,
    root,
    cache,
    origin,
    requests,
    run,
    script: (name: string, args: string[] = [], variables: Record<string, string> = {}) =>
      run([process.execPath, "--import", "tsx", `scripts/${name}.ts`, ...args], variables),
    make: (...args: string[]) => run(["make", ...args]),
    files: () => readdirSync(join(root, "wasm")).sort(),
    installed: () => sha256(readFileSync(join(root, "wasm/ghostty-vt.wasm"))),
    pinText: () => readFileSync(join(root, "wasm/pin.json"), "utf8"),
    pin(bytes: Buffer, sources: object[]) {
      const pin = { commit: COMMIT, sha256: sha256(bytes), sources };
      writeFileSync(join(root, "wasm/pin.json"), JSON.stringify(pin));
    },
    serve(path: string, bytes: Buffer) {
      served.set(path, bytes);
      return { url: origin + path };
    },
    publish(name: string, file: string, bytes: Buffer) {
      const folder = join(top, name);
      const version = { name, version: "1.0.0", dist: { tarball: `${origin}/${name}.tgz` } };
      mkdirSync(join(folder, "package/lib"), { recursive: true });
      writeFileSync(join(folder, "package/package.json"), JSON.stringify(version));
      writeFileSync(join(folder, "package", file), bytes);
      create({ cwd: folder, file: `${folder}.tgz`, gzip: true, sync: true }, ["package"]);
      served.set(`/${name}.tgz`, readFileSync(`${folder}.tgz`));
      served.set(`/${name}`, JSON.stringify({ name, versions: { "1.0.0": version } }));
      return { npm: `${name}@1.0.0`, file };
    },
  };
}
