import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";
import { TraceLog } from "../trace/log.js";
import { replayLog } from "../trace/replay.js";
import { SourceLines } from "../trace/source-lines.js";
import { openSession, rawApp } from "./apps.support.js";

test("a theme switch is reported under mode 2031, as a reply", async () => {
  const { session, chunks } = rawApp("\x1b[?2031h");
  await session.setTheme("light");
  await session.setTheme({ background: "#000000" });
  expect(chunks).toEqual(["\x1b[?997;2n", "\x1b[?997;1n"]);
  expect(await session.events()).toEqual([]);
  await expect(session.setTheme({ bg: "#000000" })).rejects.toThrow(TypeError);
});

test("a recording and a trace follow a theme switch", async () => {
  const directory = openSession({ workspace: {} }).workspace;
  const [record, trace] = [join(directory, "a.dump"), join(directory, "trace.dump")];
  const { session } = rawApp("text", { record });
  const log = new TraceLog(session, {});
  session.observe(log);
  session.snapshot();
  await session.setTheme("light");
  session.snapshot();
  await session.close();
  writeFileSync(trace, replayLog(log, "title", undefined, new SourceLines(directory)));
  for (const path of [record, trace]) {
    const recording = await Recording.open(path);
    const backgrounds = [...recording.source.framesFrom(0)].map(
      ({ snapshot }) => snapshot.colors?.background,
    );
    expect([backgrounds[0], backgrounds.at(-1)]).toEqual([undefined, "#ffffff"]);
    expect(verifyRecording(recording)).toBeNull();
  }
});

test("mode 1004 is answered with the focus as it is, which is no event", async () => {
  const { session, chunks, write } = rawApp("\x1b[?1004h\x1b[?1004l");
  await session.blur();
  write("\x1b[?1004h");
  await session.step();
  expect(chunks).toEqual(["\x1b[I", "\x1b[O"]);
  expect(await session.events()).toEqual([]);
});

test.each([
  ["", 1],
  ["\x1b[>1s", 0],
  ["\x1b[>1s\x1b[>0s", 1],
])("after %j, Shift+click is sent with %i warnings", async (output, warnings) => {
  const { session, chunks } = rawApp(`\x1b[?1000;1006h${output}`);
  await session.scroll("up", { modifiers: ["Shift"] });
  expect(session.warnings).toEqual([]);
  await session.click({ row: 0, column: 0 }, { modifiers: ["Shift"] });
  expect(chunks.slice(1)).toEqual(["\x1b[<4;1;1M", "\x1b[<4;1;1m"]);
  expect(session.warnings).toHaveLength(warnings);
});
