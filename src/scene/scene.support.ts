import { join } from "node:path";
import { ROOT } from "../files.support.js";
import { Emulator, Session } from "../index.js";
import { attachScenes, simplifyTraceContent, traceScene } from "./index.js";

export const on = (text = "") => ({ type: "input_changed", active: true, text });
export const off = { type: "input_changed", active: false, text: "" };
export const echo = (...content) => ({ type: "message_created", content, echo: true });
export const updated = (...content) => ({ type: "last_message_updated", content });
export const options = (...labels) => labels.map((label) => ({ label }));

/** One snapshot after each step: output, in which "\n" also returns the carriage, or a new size. */
export function snapshotsOf(steps, settings = {}) {
  const emulator = new Emulator({ columns: 60, rows: 20, ...settings });
  try {
    return steps.map((step) => {
      if (typeof step === "string") emulator.write(step.replaceAll("\n", "\r\n"));
      else emulator.resize(...step);
      return emulator.snapshot();
    });
  } finally {
    emulator.close();
  }
}

export async function traceOf(scene, steps, settings) {
  return simplifyTraceContent(await traceScene(scene, snapshotsOf(steps, settings)));
}

export async function traceFixture(scene, name) {
  return simplifyTraceContent(await traceScene(scene, join(ROOT, "fixtures", `${name}.dump`)));
}

/** Runs a command with the builtin scenes attached. */
export function withScenes(settings, body) {
  return Session.open({ deadline: 20_000, ...settings }, (session) =>
    body(attachScenes(session), session),
  );
}

/** A command that runs this code, with `inquirer` and `clack` imported where it names them. */
export function nodeProgram(code) {
  const imports = Object.entries({ inquirer: "@inquirer/prompts", clack: "@clack/prompts" })
    .filter(([name]) => code.includes(`${name}.`))
    .map(([name, from]) => `import * as ${name} from "${from}";`);
  return [process.execPath, "--input-type=module", "-e", imports.join("") + code];
}
