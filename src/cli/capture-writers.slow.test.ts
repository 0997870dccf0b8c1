import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../files.support.js";
import { readJournal } from "../publish/capture/buffer.js";
import { capturing } from "../publish/capture/capture.support.js";

test("parallel writers never tear an entry or share a cursor", async () => {
  const { active } = capturing();
  const script = `
    import { appendEntry } from ${JSON.stringify(join(ROOT, "src/publish/capture/journal.ts"))};
    const [capture, name] = process.argv.slice(1);
    process.once("message", () => {
      for (let n = 0; n < 150; n++) {
        appendEntry(capture, { kind: "prompt", time: new Date(), text: name.repeat(9000) + n });
      }
      process.disconnect();
    });
    process.send("ready");`;
  const names = ["a", "b", "c"];
  const writers = names.map((name) =>
    spawn(
      process.execPath,
      ["--import", "tsx", "--input-type=module", "-e", script, active, name],
      {
        cwd: ROOT,
        stdio: ["ignore", "inherit", "inherit", "ipc"],
      },
    ),
  );
  await Promise.all(writers.map((writer) => once(writer, "message")));
  for (const writer of writers) writer.send("go");
  await Promise.all(writers.map((writer) => once(writer, "exit")));
  const texts = readJournal(active).map(({ text }) => text);
  for (const name of names) {
    const own = texts
      .filter((text) => text.startsWith(name.repeat(9000)))
      .map((text) => Number(text.slice(9000)));
    expect(own).toEqual(Array.from({ length: 150 }, (_, n) => n));
  }
  expect(texts).toHaveLength(450);
});
