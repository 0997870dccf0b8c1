import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { filesUnder } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";

const SCRIPT = "command: [touch, ran]\nsteps: [wait: { exit }]";
const FILES = { "a.yml": SCRIPT, "b.yml": SCRIPT, "dir/run.sh": "touch ran", "a.dump": "old" };

test.each([
  ["record -o b.yml a.yml", 2, '"b.yml" is the name of a script'],
  ["record a.yml -o a.CAST", 2, 'record writes a dump. Write one, then export it to "a.CAST"'],
  ["record a.yml -o dir", 1, "dir: cannot write it: it is a directory"],
  ["record a.dump", 2, "record takes a YAML script"],
  ["redact a.dump -o a.yml", 2, '"a.yml" is the name of a script'],
  ["exec --dump a.gif touch ran", 2, 'exec writes a dump. Write one, then export it to "a.gif"'],
  ["exec --dump dir touch ran", 1, "dir: cannot write it: it is a directory"],
  ["exec --dump ./dir/run.sh sh dir/run.sh", 2, "is the command's file itself"],
])("%s is refused, and runs and changes nothing", async (line, code, message) => {
  const cwd = scratchDirectory(FILES);
  const before = filesUnder(cwd);
  expect(await runCli(line.split(" "), { cwd })).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
  expect(filesUnder(cwd)).toEqual(before);
});

test("an argument too long to be a file's name is still an argument", async () => {
  const word = "x".repeat(5000);
  expect(
    await runCli(["exec", "--dump", "a.dump", "echo", word], { cwd: scratchDirectory() }),
  ).toMatchObject({ code: 0, stdout: `${word}\r\n` });
});
