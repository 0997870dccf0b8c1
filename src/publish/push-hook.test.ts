import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { repository } from "../cli/sharing.support.js";
import { testWith } from "../programs.support.js";
import { findPushHook, installPushHook } from "./push-hook.js";

testWith("git", "with husky, the hook goes beside the folder that husky rewrites", () => {
  const { root, git } = repository({ ".husky/pre-push": "npm test\n" });
  git("config", "core.hooksPath", ".husky/_");
  const place = findPushHook(root);
  expect(place).toEqual({ hook: join(root, ".husky/pre-push"), husky: join(root, ".husky/_") });
  expect(readFileSync(installPushHook(place, [], []), "utf8")).toBe("npm test\n");
  expect(readFileSync(place.hook, "utf8")).toContain("'publish'");
});
