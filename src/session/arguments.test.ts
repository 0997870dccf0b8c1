import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { dumpChannel, exec, socketChannel } from "../relay/index.js";
import { attachScenes } from "../scene/index.js";
import { openSession, rawApp } from "./apps.support.js";
import { Session } from "./index.js";

test.each([
  [{ environment: "A=1" }, /environment must be an object .*, not "A=1"/],
  [{ environment: ["A=1"] }, /environment must be an object .*, not an array/],
  [{ environment: new Map() }, /environment must be an object .*, not a Map/],
  [{ record: "x.dump", recordInput: "false" }, 'recordInput must be true or false, not "false"'],
  [{ command: ["true"], cwd: 1 }, "cwd must be a string, not 1"],
  [{ command: ["true"], stderr: true }, 'stderr is "pipe"'],
  [{ stdin: "text" }, "stdin needs a command"],
  [["vim"], /Session.open .*object.*, not an array/],
])("Session.open refuses %o", (options, message) => {
  expect(() => Session.open(options)).toThrow(TypeError);
  expect(() => Session.open(options)).toThrow(message);
});

test.each([
  [(session) => session.scroll("up", 3), /scroll .*object.*, not 3/],
  [(session) => session.click("OK", "right"), /click .*object.*, not "right"/],
  [(session) => session.drag("O", "K", []), /drag .*object.*, not an array/],
  [(session) => session.settle(500), "{ deadline: milliseconds }"],
  [(session) => session.waitFor("OK", { signal: new AbortController() }), "an AbortSignal"],
  [(session) => session.attach("app"), /The app must be a function .*, not "app"/],
  [() => Session.open({}, "body"), /second argument .* must be a function/],
  [(session) => attachScenes({ emulator: session.emulator }), "takes a Session"],
  [() => dumpChannel({ file: "x.dump" }), 'dumpChannel has no option "file"'],
  [() => dumpChannel("x.dump"), /dumpChannel .*object.*, not "x.dump"/],
  [() => socketChannel({ path: 80 }), "path must be a string, not 80"],
  [() => exec({ command: ["true"], channels: [dumpChannel] }), "[dumpChannel()]"],
  [() => exec(["true"]), /exec .*object.*, not an array/],
])("%s is refused", async (call, message) => {
  const { session } = rawApp("\x1b[?1000hOK");
  const outcome = (async () => call(session))();
  await expect(outcome).rejects.toThrow(TypeError);
  await expect(outcome).rejects.toThrow(message);
});

test("a recording named as an export is warned about", () => {
  const directory = scratchDirectory();
  expect(openSession({ record: join(directory, "x.gif") }).warnings).toEqual([
    expect.stringContaining("ghostspec export"),
  ]);
  expect(openSession({ record: join(directory, "x.dump") }).warnings).toEqual([]);
});
