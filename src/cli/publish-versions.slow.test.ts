import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { readManifest } from "../publish/store/items.js";
import { testOnEachStore } from "../publish/store/stores.support.js";
import { recorded } from "../recording/dump.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED, serving } from "./sharing.support.js";

const version = (number) => recorded([`version ${number}`]).bytes;

testOnEachStore(
  "a name gives the last published, with its date",
  async ({ location, env, store }) => {
    const cwd = scratchDirectory();
    const publish = (number) => {
      writeFileSync(join(cwd, "demo.dump"), version(number));
      return runCli(["publish", "demo.dump", "--to", location], {
        cwd,
        env: { ...ISOLATED, ...env },
      });
    };
    // serve wants a directory that exists.
    await store.put("a/note", Buffer.alloc(0));
    const { get } = await serving([location], { cwd, env });
    const ids = [];
    for (const number of [1, 2, 3, 4, 5]) {
      const before = new Date().toISOString();
      const id = (await publish(number)).stdout.trim();
      ids.push(id);
      expect((await get("/items/demo")).body).toContain(`/items/${id}/player`);
      const { publishedAt } = await readManifest(store, id);
      expect([before, publishedAt, new Date().toISOString()].sort()[1]).toBe(publishedAt);
      expect((await get("/")).body).toContain(publishedAt.slice(0, 19).replace("T", " "));
    }
    const first = await readManifest(store, ids[0]);
    expect((await publish(1)).stderr).toMatch(
      new RegExp(`^Already in .*\\n.*still gives ${ids[4]}`),
    );
    expect(await readManifest(store, ids[0])).toEqual(first);
    expect((await publish(5)).stderr).toMatch(/^Already in .*\n$/);
  },
);
