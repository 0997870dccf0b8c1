import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { globSync } from "tinyglobby";
import { Emulator, keysForText } from "../../src/emulator/index.js";
import { decodeInput, type InputEvent } from "../../src/emulator/input-events.js";
import { FileError } from "../../src/files/errors.js";
import type { ChannelHost } from "../../src/relay/channel.js";
import { SocketClient } from "../../src/relay/socket-client.js";
import { readScript } from "../../src/script/parse-script.js";
import { readTape } from "../../src/script/tape/read-tape.js";
import { scriptOf } from "../../src/script/tape/script.js";
import { TrackedScreen } from "../../src/tracking/index.js";
import { mutate, pick, type Random } from "./mutate.js";
import { publishTargets } from "./publish-targets.js";
import { recordingTargets } from "./recording-targets.js";
import { redactionTarget } from "./redaction-target.js";
import { sessionTarget } from "./session-target.js";
import { specTarget } from "./spec-target.js";

export interface Target {
  make(random: Random): Buffer;
  /** Throws on a find. `file` holds the input too. */
  run(input: Buffer, file: string): unknown;
}

function from(...texts: (string | Buffer)[]): Target["make"] {
  const seeds = texts.map((text) => Buffer.from(text));
  return (random) => mutate(random, pick(random, seeds), seeds);
}

/** A file may be refused, in the words that name it, and nothing else may go wrong. */
function refusingOnly(read: (file: string) => unknown): Target["run"] {
  return (_, file) => {
    try {
      read(file);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  };
}

const TAPE = `Set Theme { "red": "#f00" } Env A 'b' Require sh Source a.tape
Copy \`x\` Paste Ctrl+Alt+c 2 Wait+Screen@1m /(?i)a+\\/b/ ScrollUp@.5 3 Screenshot a.png`;

const keyboard = new Emulator();
keyboard.write("\x1b[>31u");

function trackedState(input: Buffer, chunk: number): unknown {
  using screen = new TrackedScreen(10, 5);
  for (let at = 0; at < input.length; at += chunk) screen.write(input.subarray(at, at + chunk));
  const { text, burstStart, anchors } = screen.render();
  const ids = Array.from(text, (_, offset) => anchors.rowAt(offset));
  return { text, burstStart, ids, evicted: screen.evicted, repainted: screen.repainted };
}

export const targets: Record<string, Target> = {
  ...recordingTargets,
  ...publishTargets,
  redaction: redactionTarget,
  script: {
    make: from(
      ...globSync("fixtures/**/*.yml")
        .sort()
        .map((file) => readFileSync(file)),
    ),
    run: refusingOnly(readScript),
  },
  tape: {
    make: from(readFileSync("examples/tape/sort.tape"), TAPE),
    run: refusingOnly((file) => scriptOf(readTape(file))),
  },
  session: sessionTarget,
  spec: specTarget,
  keys: {
    make: from(
      "Ctrl+Shift+Left",
      "alt++",
      "F12",
      "KP_5",
      "Meta+É",
      "👨‍👩‍👧",
      "Super+\x1b",
      "C-x",
      "İß",
    ),
    run(input) {
      for (const key of keysForText(input.toString().slice(0, 500))) keyboard.encodeKey(key);
      try {
        keyboard.encodeKey(input.toString());
      } catch (error) {
        assert.match(String(error), /^TypeError: (Unknown (key|modifier)|A key is a name)/);
      }
    },
  },
  events: {
    make: from(
      "a日\x1b[1;5D\x1bOP\x1b[97:65;2:3;65u\x1b[27;3;9~",
      "\x1b[200~a\x1b[201~\x1b[I\x1b[<0;5;3M\x1b[M !!\x1bx",
    ),
    run(input) {
      const events: InputEvent[] = [];
      const rest = decodeInput(input, events);
      assert.equal(events.length === 0, rest.length === input.length);
    },
  },
  tracking: {
    make: from(
      "one\r\ntwo wraps past the edge\r\n日本語日本語\r\n\n\n\x1b[2;4r\x1b[4H\n\x1bM\x1b[2L\x1b[1M\x1b[r\x1b[2S\x1b[1T",
      "\x1b[?1049h\x1b[2J\x1b[Hx\x1b[3b\x1b[?6h\x1b[?69h\x1b[2;6s\x1bD\x1bE\x1b[?1049l\x1b]0;title\x07\x1bP+q\x1b\\\x1bc\x1b#8\x1b[K\x1b7\x1b8\t\x0b",
    ),
    run(input) {
      const start = input.subarray(0, 2000);
      assert.deepEqual(
        trackedState(start, 1 + (input.length % 5)),
        trackedState(start, start.length),
      );
    },
  },
  socket: {
    make: from('{"type":"text","content":"yes\\u001b[2J\\u0003"}\n{"type":"select","index":2}\r\n'),
    async run(input) {
      const written: string[] = [];
      const sent: unknown[] = [];
      const socket = new Duplex({
        read() {},
        write(chunk, _, done) {
          written.push(String(chunk));
          done();
        },
      });
      const host = { send: async (answer: unknown) => void sent.push(answer), warn() {} };
      const client = new SocketClient(socket as Socket, host as unknown as ChannelHost);
      socket.push(input);
      socket.push(null);
      await Promise.race([once(socket, "end"), once(socket, "close")]);
      await client.close();
      for (const line of written) assert.equal(JSON.parse(line).type, "error");
      for (const answer of sent as { content?: string; index?: number }[]) {
        assert.ok(
          Number.isSafeInteger(answer.index) ||
            !/[\0-\x08\x0b-\x1f\x7f-\x9f]/.test(answer.content ?? "\0"),
        );
      }
    },
  },
};
