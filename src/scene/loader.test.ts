import { chownSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { loadScenes } from "./index.js";
import { snapshotsOf } from "./scene.support.js";

const plain = (state) =>
  `(config) => ({ priority: 1, state: ${state}, detect: () => null, continue: () => null })`;
const file = (name) => `export default ${plain(JSON.stringify(name))}`;

async function load(entries, files, prepare = () => {}) {
  const directory = scratchDirectory(files);
  prepare(directory);
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const scenes = await loadScenes(entries, { directory, onError, command: ["app"] });
  return { scenes, errors, names: scenes.map((scene) => scene.name ?? scene.state) };
}

test("by default: the builtins, and TypeScript and JavaScript that may import ghostspec", async () => {
  const { names, errors } = await load(undefined, {
    ".ghostspec-scene/a.ts": `import { richTextToPlainText } from "ghostspec";
      import { message, type SceneConfig } from "ghostspec/scene";
      import { Kind } from "./parts/kind.ts";
      const label = (config: SceneConfig): string => richTextToPlainText(message(Kind.A, ...config._command).content);
      export default ${plain("label(config)")}`,
    ".ghostspec-scene/parts/kind.ts": 'export enum Kind { A = "ts:" }',
    ".ghostspec-scene/a.test.ts": "throw new Error('a test')",
    ".ghostspec-scene/b.js": `module.exports = ${plain('"cjs"')}`,
    ".ghostspec-scene/c.mjs": `import { getLine } from "ghostspec"; export default ${plain("getLine.name")}`,
  });
  expect(errors).toEqual([]);
  expect(names).toEqual(["shell", "prompt", "pager", "ts:app", "cjs", "getLine"]);
});

test("entries choose, exclude and configure", async () => {
  const { names, scenes } = await load(
    [
      "!pager",
      "builtin",
      { type: "shell", prompt: "^%" },
      "s/*.js",
      "!s/b.js",
      { src: "s/c.js", word: "set" },
    ],
    {
      "s/a.js": file("a"),
      "s/b.js": file("b"),
      "s/c.js": `export default ${plain("config.word + config._mode")}`,
    },
  );
  expect(names).toEqual(["shell", "prompt", "a", "setreplay"]);
  expect(scenes[0].detect(snapshotsOf(["% "])[0])).not.toBeNull();
});

test("a file that cannot be loaded is named, and the others are", async () => {
  const { names, errors } = await load(["*.ts", "gone.js"], {
    "a.ts": "export default (",
    "b.ts": "export const helper = 1",
    "c.ts": "export default () => ({})",
    "d.ts.ts": file("d"),
  });
  expect(names).toEqual(["d"]);
  expect(errors).toEqual([
    expect.stringMatching(/^Scene "a.ts" was not loaded: .*a\.ts:1:\d+/),
    expect.stringMatching(/"b.ts".*default export/),
    expect.stringMatching(/"c.ts".*detect\(\)/),
    expect.stringMatching(/"gone.js".*does not exist/),
  ]);
});

test.each([
  ["shel", 'Did you mean "shell"'],
  [{ type: "shell", promt: "x" }, 'Did you mean "prompt"'],
  [{ type: "shell", prompt: "(" }, "is invalid"],
  [{ type: "pager", prompt: "x" }, "has no options"],
  [{ prompt: "x" }, '"type" or a "src"'],
])("the entry %j is an error", (entry, reason) =>
  expect(loadScenes([entry])).rejects.toThrow(reason),
);

test("another user's file runs only when it is named", async () => {
  // Root can give a file away. Anyone else can only pretend to be someone else.
  const giveAway = (directory) => {
    if (process.getuid() === 0) return chownSync(join(directory, "a.js"), 4242, 4242);
    const spy = vi.spyOn(process, "getuid").mockReturnValue(4242);
    onTestFinished(() => spy.mockRestore());
  };
  const searched = await load(["*.js"], { "a.js": "throw new Error('ran')" }, giveAway);
  expect(searched.errors).toEqual([expect.stringMatching(/"a.js".*belongs to another user/)]);
  expect((await load(["a.js"], { "a.js": file("a") }, giveAway)).names).toEqual(["a"]);
});
