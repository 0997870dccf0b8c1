import { expect, test } from "vitest";
import { shell } from "./child.support.js";

test.each([
  ["sane", { canonical: true, echo: true, readTimeout: 0 }],
  ["-echo", { canonical: true, echo: false, readTimeout: 0 }],
  ["-icanon", { canonical: false, echo: true, readTimeout: 0 }],
  ["raw -echo min 0 time 3", { canonical: false, echo: false, readTimeout: 300 }],
])("stty %s is read back", async (settings, mode) => {
  const child = shell(`stty ${settings}; echo ready; exec sleep 100`);
  await child.printed(/ready/);
  expect(child.pty.lineMode()).toEqual(mode);
  await child.pty.close();
  expect(child.pty.lineMode()).toBeNull();
});
