import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { recorded } from "../recording/dump.support.js";
import { encodeRecording } from "../recording/writer.js";
import { Session } from "../session/index.js";
import { CLI, runCli } from "./cli.support.js";

const MESS =
  "\x1b[?1049h\x1b[?25l\x1b[?1002h\x1b[?1006h\x1b[?2004h\x1b[?1h\x1b=\x1b[>15u\x1b[>4;2m\x1b[?7l" +
  "\x1b[4h\x1b[2;3r\x1b[?6h\x1b]11;#123456\x07\x1b[41m\x1b[c\x1b[>q\x1b[5nplaying\x1b(0\x1b]2;open";

function dumpOf(...outputs) {
  const events = outputs.map(([time, text]) => ({ type: "output", time, data: Buffer.from(text) }));
  return encodeRecording({ columns: 20, rows: 4, scrollback: 0 }, events);
}

/** Replays under a shell, which then shows the exit status and the line that it reads next. */
function replay(bytes, body) {
  const shell = 'sh -c \'echo $$ >pid; exec "$@"\' sh "$@"; echo "status $?"; read x; echo "<$x>"';
  const cwd = scratchDirectory({ "a.dump": bytes });
  const command = ["sh", "-c", shell, "sh", ...CLI, "replay", "a.dump"];
  return Session.open({ command, cwd, deadline: 30_000 }, (session) => body(session, cwd));
}

test.each([
  ["its end", 0, null],
  ["q", 0, (session) => session.press("q")],
  ["Ctrl+C", 130, (session) => session.press("Ctrl+c")],
  ["SIGTERM", 143, (_, cwd) => process.kill(Number(readFileSync(join(cwd, "pid"), "utf8")))],
])("the terminal is restored after %s", (_, status, stop) =>
  replay(dumpOf([0, MESS], [stop ? 1e6 : 1, "late"]), async (session, cwd) => {
    const pristine = session.emulator.modes;
    if (stop) await session.waitFor("playing");
    await stop?.(session, cwd);
    await session.waitFor(`status ${status}`);
    expect(session.emulator.modes).toEqual(pristine);
    expect(session.snapshot().colors).toBeUndefined();
    await session.type("typed\n");
    await session.waitFor("typed\n<typed>");
    const { row, column } = session.screen.findOrThrow("<typed>");
    expect(session.screen.cell(row, column).styled).toBe(false);
  }),
);

test("a bare line feed stays one, and the clipboard is left alone", () =>
  replay(dumpOf([0, "ab\ncd\x1b]5"], [1, "2;c;aGk=\x07"]), async (session) => {
    await session.waitFor("status 0");
    expect(session.screen.lines.slice(0, 2)).toEqual(["ab", "  cd"]);
    expect(session.emulator.clipboardWrites).toEqual([]);
  }));

test("frames are painted when there are no bytes", () =>
  replay(recorded(["\x1b[2;3Hhere"], { redacted: true }).bytes, async (session) => {
    await session.waitFor("status 0");
    expect(session.screen.find("here")).toEqual({ row: 1, column: 2 });
  }));

test("--speed shortens an hour, and a pipe gets the bytes alone", async () => {
  const cwd = scratchDirectory({ "a.dump": dumpOf([0, "a\n"], [3_600_000, "b"]) });
  const result = await runCli(["replay", "a.dump", "--speed", "1e6"], { cwd });
  expect(result).toMatchObject({ code: 0, stdout: "a\nb" });
});
