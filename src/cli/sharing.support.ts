import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { startCli } from "./cli.support.js";

/** Keeps the developer's own store and git settings out of a test. */
export const ISOLATED = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => name.startsWith("GIT_"))
      .map((name) => [name, undefined]),
  ),
  GHOSTSPEC_STORE: "",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
};

/** A repository with one commit, whose `origin` is an empty bare repository beside it. */
export function repository(files = {}) {
  const named = Object.entries({ "README.md": "", ...files }).map(([name, content]) => [
    `it's a project/${name}`,
    content,
  ]);
  const directory = scratchDirectory(Object.fromEntries(named));
  const root = join(directory, "it's a project");
  const git = (...args) =>
    spawnSync("git", args, { cwd: root, env: { ...process.env, ...ISOLATED }, encoding: "utf8" });
  git("init", "--bare", "../remote");
  git("init", "--initial-branch=main");
  git("remote", "add", "origin", "../remote");
  git(
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.test",
    "commit",
    "--allow-empty",
    "-mfirst",
  );
  return { directory, root, git, pushed: () => git("ls-remote", "origin").stdout.includes("main") };
}

/** Runs `ghostspec serve` for the length of a test. `get` sends its path as it is. */
export async function serving(args, { cwd, env } = {}) {
  const { child, output, done } = startCli(["serve", ...args], {
    cwd,
    env: { ...ISOLATED, ...env },
  });
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  await Promise.race([once(child.stdout, "data"), done]);
  if (!output.stdout) throw new Error(output.stderr);
  const url = output.stdout.trim();
  const get = async (path, options) => {
    const [response] = await once(request(url, { path, ...options }).end(), "response");
    return { status: response.statusCode, body: await text(response) };
  };
  return { url, get };
}
