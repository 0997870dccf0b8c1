import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Session } from "ghostspec";
import { attachInk } from "ghostspec/ink";
import { Text, useInput } from "ink";
import { render } from "ink-testing-library";
import { spawn } from "node-pty";
import { createElement, type ReactNode, useState } from "react";
import { interleave, milliseconds, report } from "./measure.js";

const BASH = ["bash", "--norc", "--noprofile"] as const;
const PS1 = "ready> ";
const COMMAND = "echo $((6*7))";

async function ghostspec(): Promise<void> {
  await Session.open({ command: BASH, environment: { PS1 } }, async (session) => {
    await session.waitFor(PS1);
    await session.type(`${COMMAND}\n`);
    await session.waitFor(/^42$/);
  });
}

/** Sends the whole line in one write, and reads bytes rather than a screen. */
function nodePty(): Promise<unknown> {
  const child = spawn(BASH[0], BASH.slice(1), { env: { ...process.env, PS1 } });
  let output = "";
  child.onData((data) => {
    const prompted = output.includes(PS1);
    output += data;
    if (!prompted && output.includes(PS1)) child.write(`${COMMAND}\r`);
    if (/\b42\r\n/.test(output)) child.kill("SIGKILL");
  });
  return new Promise((resolve) => child.onExit(resolve));
}

const bare = await interleave({ ghostspec, nodePty }, 101);
report(
  "Spawn bash, type, assert, close: time against node-pty",
  bare.ghostspec / bare.nodePty,
  { atMost: 2 },
  milliseconds(bare),
);

function Echo(): ReactNode {
  const [typed, setTyped] = useState("");
  useInput((input) => setTyped((before) => before + input));
  return createElement(Text, null, `> ${typed}`);
}

const LETTERS = "abcdefghijklmnopqrst";
const ink = await interleave(
  {
    ghostspec: () =>
      Session.open({}, async (session) => {
        attachInk(session, createElement(Echo));
        for (const [index, letter] of [...LETTERS].entries()) {
          await session.type(letter);
          assert.equal(session.screen.line(0), `> ${LETTERS.slice(0, index + 1)}`);
        }
      }),
    // It has no wait of its own. Polling each turn is faster than the sleeps that its users write.
    async inkTestingLibrary() {
      const app = render(createElement(Echo));
      while (app.stdin.listenerCount("readable") === 0) await new Promise(setImmediate);
      for (const [index, letter] of [...LETTERS].entries()) {
        app.stdin.write(letter);
        while (app.lastFrame() !== `> ${LETTERS.slice(0, index + 1)}`)
          await new Promise(setImmediate);
      }
      app.unmount();
      app.cleanup();
    },
  },
  101,
);
report(
  "An Ink spec of 20 keys: time against ink-testing-library",
  ink.ghostspec / ink.inkTestingLibrary,
  { atMost: 1.25 },
  milliseconds(ink),
);

const node =
  (...args: string[]) =>
  (): unknown =>
    execFileSync(process.execPath, args, { env: {} });
const start = await interleave(
  { ghostspec: node(`${import.meta.dirname}/first-session.mjs`), node: node("-e", "0") },
  41,
);
report(
  "Import and open a first session: time against node -e 0",
  start.ghostspec / start.node,
  { atMost: 2 },
  milliseconds(start),
);
