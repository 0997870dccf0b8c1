import fc from "fast-check";
import { expect, test } from "vitest";
import { Emulator } from "../emulator/index.js";
import { chunked, chunkSizes } from "../emulator/streams.support.js";
import { richTextToPlainText } from "../model/index.js";
import { slowTest } from "../programs.support.js";
import { COSTLY } from "../recording/runs.support.js";
import { TrackedScreen } from "./index.js";
import { Scanner } from "./scanner.js";
import { noise, readable, size, steps } from "./steps.support.js";
import { Tracker } from "./tracker.js";

const LABEL = /[\ue000-\uf8ff]/g;

const apply = (target, step) =>
  Buffer.isBuffer(step) ? target.write(step) : target.resize(step.columns, step.rows);

/** What an emulator shows, by row number: negative in the scrollback. */
function rowsOf(emulator) {
  const { lines, details, rows, screenTop } = emulator.snapshot();
  const top = screenTop ?? Math.max(0, lines.length - rows);
  const all = [];
  for (let index = 0, line = 0; index < top + rows; index++) {
    all.push({ row: index - top, line, text: richTextToPlainText(lines[index] ?? "") });
    if (!details?.[index]?.wrapped) line++;
  }
  return all;
}

/** A tracked emulator, and an untracked one whose text says where each label really is. */
class Trial {
  idOfLabel = new Map();

  constructor(options) {
    this.truth = new Emulator(options);
    this.emulator = new Emulator(options);
    this.tracked = this.emulator.tap((source) => new Tracker(source)).rows;
  }

  apply(step) {
    apply(this.truth, step);
    apply(this.emulator, step);
  }

  /** Puts a new character in each row, and leaves the cursor as it was. */
  label(column) {
    let output = "\x1b7\x1b[?6l";
    const labels = Array.from({ length: this.truth.rows }, (_, row) =>
      String.fromCharCode(0xe000 + this.idOfLabel.size + row),
    );
    for (const [row, label] of labels.entries()) output += `\x1b[${row + 1};${column + 1}H${label}`;
    this.apply(Buffer.from(`${output}\x1b8`));
    for (const [row, label] of labels.entries()) {
      this.idOfLabel.set(label, this.tracked.ledger.id(row));
    }
  }

  read() {
    const rows = rowsOf(this.truth).map((row) => ({ ...row, id: this.tracked.ledger.id(row.row) }));
    const labels = rows.flatMap((row) => (row.text.match(LABEL) ?? []).map((l) => [l, row]));
    return {
      rows,
      byId: new Map(rows.map((row) => [row.id, row])),
      labels: new Map(labels),
      evicted: this.tracked.evicted,
      alternate: this.truth.modes.alternateScreen,
      columns: this.truth.columns,
      size: `${this.truth.columns}x${this.truth.rows}`,
    };
  }

  close() {
    this.truth.close();
    this.emulator.close();
  }
}

/** The texts of the lines from a label's on, without blanks. */
function linesFrom({ labels, rows }, label) {
  const lines = [];
  for (const { line, text } of rows) lines[line] = (lines[line] ?? "") + text.replaceAll(" ", "");
  return String(lines.slice(labels.get(label).line).filter((line) => line !== ""));
}

/** Whether a resize must keep the id: its row began a visible line, and nothing below was lost. */
function survives(label, before, after) {
  const old = before.labels.get(label);
  if (!(old?.row >= 0)) return false;
  if (before.alternate || before.columns === after.columns) return true;
  const first = before.rows.find(({ line }) => line === old.line) === old;
  return first && linesFrom(before, label) === linesFrom(after, label);
}

function check(trial, before, after, mayRetire, reflowed) {
  const faults = [];
  if (after.byId.size !== after.rows.length) faults.push("two rows share an id");
  for (const [label, now] of after.labels) {
    const id = trial.idOfLabel.get(label);
    const holder = after.byId.get(id);
    if (holder && (reflowed ? holder.line !== now.line : holder !== now)) {
      faults.push(`the id of row ${now.row} names row ${holder.row}`);
    }
    if (!holder && !mayRetire(label)) faults.push(`row ${now.row} lost its id`);
    trial.idOfLabel.set(label, now.id);
  }
  if (after.evicted < before.evicted) faults.push("evicted fell");
  if (after.evicted === before.evicted) {
    if (after.alternate !== before.alternate || after.size !== before.size) {
      faults.push("a switch or resize was not counted");
    }
    for (const [label, { row }] of before.labels) {
      if (row >= 0 && (after.labels.get(label)?.row ?? row) !== row) {
        faults.push(`row ${row} moved uncounted`);
      }
    }
  }
  for (const { row, id, text } of after.rows) {
    const changed = before.byId.get(id)?.text !== text;
    const hiddenBefore = row < 0 && (reflowed || after.alternate !== before.alternate);
    if (changed && !hiddenBefore && !trial.tracked.ledger.isTouched(row)) {
      faults.push(`row ${row} changed untouched`);
    }
  }
  return faults;
}

slowTest("ids follow their labels, evicted sees each move, and a changed row is touched", () => {
  const column = fc.constantFrom(0, 0, 1, 3);
  const scrollback = fc.constantFrom(0, 30, 30);
  let moves = 0;
  const property = fc.property(size, steps, column, scrollback, (start, list, at, kept) => {
    const trial = new Trial({ ...start, scrollback: kept });
    const resizedHidden = { true: false, false: false };
    for (const [index, step] of list.entries()) {
      trial.label(at);
      trial.tracked.forgetTouches();
      const before = trial.read();
      // The two cases in which ids are given up rather than guessed.
      const cramped = before.alternate && trial.truth.rows === 1 && trial.truth.columns < 5;
      const unsure = trial.truth.mode(69) || cramped;
      trial.apply(step);
      const after = trial.read();

      const resized = after.size !== before.size;
      const returned = after.alternate !== before.alternate && resizedHidden[after.alternate];
      resizedHidden[after.alternate] = false;
      resizedHidden[!after.alternate] ||= resized;
      const columnMode = resized && Buffer.isBuffer(step);
      const mayRetire = (label) =>
        unsure || returned || columnMode || (resized && !survives(label, before, after));
      // After a reflow a label may have spilled into a further row of its line.
      const faults = check(trial, before, after, mayRetire, resized || returned);
      if (faults.length > 0) {
        throw new Error(`${faults[0]} after ${list.slice(0, index + 1).map(readable)}`);
      }
      if (after.evicted > before.evicted) moves++;
    }
    expect(rowsOf(trial.emulator)).toEqual(rowsOf(trial.truth));
    trial.close();
  });
  fc.assert(property, COSTLY);
  expect(moves).toBeGreaterThan(COSTLY.numRuns);
});

function observe(screen) {
  const { text, burstStart, anchors } = screen.render();
  const ids = Array.from({ length: text.length }, (_, offset) => anchors.rowAt(offset));
  const { evicted, repainted } = screen;
  const visibleStart = anchors.visibleStart();
  return JSON.stringify({ text, burstStart, visibleStart, ids, evicted, repainted });
}

/** Joins neighbouring writes, a few at a time. */
function batches(list) {
  const joined = [];
  for (const [index, step] of list.entries()) {
    if (index % 6 > 0 && Buffer.isBuffer(step) && Buffer.isBuffer(joined.at(-1))) {
      joined.push(Buffer.concat([joined.pop(), step]));
    } else joined.push(step);
  }
  return joined;
}

const streams = [
  ["commands", steps.map(batches)],
  ["noise", fc.array(fc.oneof({ weight: 4, arbitrary: noise }, size), { maxLength: 5 })],
];

test.each(streams)("any chunking of %s gives the same results", (_, stream) => {
  const property = fc.property(size, stream, chunkSizes, ({ columns, rows }, list, sizes) => {
    const screens = [0, 1, 2].map(() => new TrackedScreen(columns, rows));
    for (const step of list) {
      for (const [index, screen] of screens.entries()) {
        screen.clearDirty();
        const whole = index === 0 || !Buffer.isBuffer(step);
        for (const part of whole ? [step] : chunked(step, index === 1 ? [1] : sizes)) {
          apply(screen, part);
        }
      }
      const [whole, bytewise, cut] = screens.map(observe);
      expect(bytewise, String(list.map(readable))).toBe(whole);
      expect(cut).toBe(whole);
    }
    for (const screen of screens) screen.close();
  });
  fc.assert(property, COSTLY);
});

test.each(streams)(
  "tracking %s changes nothing that the terminal shows or says",
  (name, stream) => {
    const property = fc.property(size, stream, (start, list) => {
      const [plain, tracked] = [false, true].map((track) => {
        const replies = [];
        const emulator = new Emulator({ ...start, onReply: (reply) => replies.push(reply) });
        if (track) new TrackedScreen(emulator);
        // Untracked, history is counted across a control inside a sequence only if it is cut there.
        const cut = (step) => (!track && Buffer.isBuffer(step) ? chunked(step, [1]) : [step]);
        for (const step of name === "noise" ? list.flatMap(cut) : list) apply(emulator, step);
        const state = { ...emulator.snapshot(), timestamp: 0, modes: emulator.modes, replies };
        emulator.close();
        return state;
      });
      expect(tracked, String(list.map(readable))).toEqual(plain);
    });
    fc.assert(property, COSTLY);
  },
);

test("the scanner is inside a sequence exactly when Ghostty's parser is", () => {
  const property = fc.property(noise, (bytes) => {
    const emulator = new Emulator();
    const scanner = new Scanner();
    for (const byte of bytes) {
      // NUL ends a partial character, which Ghostty also reports as not being at ground.
      emulator.write(Buffer.of(byte, 0));
      scanner.scan(new DataView(Uint8Array.of(byte).buffer), 0, 1, 1, 2);
      if (scanner.inSequence === emulator.native.atGround) return false;
    }
    emulator.close();
  });
  fc.assert(property, COSTLY);
});

test.each([
  ["0123456789\x1b[M\x1b[S", "", ""],
  ["0123\x1bM\r\nab\r\n", "\x1b[?47h", "\x1b[?47l"],
])("reading the scrollback of %j does not change a later reflow", (output, hide, show) => {
  const [unread, read] = [false, true].map((reads) => {
    using emulator = new Emulator({ columns: 2, rows: 1 });
    emulator.write(output);
    if (reads) emulator.snapshot();
    emulator.write(hide);
    emulator.resize(3, 1);
    emulator.write(show);
    return emulator.snapshot().lines;
  });
  expect(read).toEqual(unread);
});
