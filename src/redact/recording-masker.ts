import { Emulator } from "../emulator/index.js";
import type { Snapshot } from "../model/index.js";
import type { Recording } from "../recording/index.js";
import { entryFor } from "../recording/shown.js";
import type { Entry, RecordingHeader, Shown } from "../recording/types.js";
import { type Json, type Redactor, unstyled } from "./redactor.js";
import { learnScreens, ScreenMasker } from "./screen-masker.js";
import { inputRemover } from "./trace-steps.js";

/** Bytes between two looks at the replayed terminal. Each scrolls at most one line, as a rule. */
const REPLAY_STEP = 2048;
const STREAM_BATCH = 64 * 1024;
const STREAM_OVERLAP = 4096;
const OTHER_SEQUENCES =
  /\r+\n|\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P_^X]|[ -/]*[0-~])|[\x00-\x08\x0b-\x1f]/g;
const PASTE_BRACKETS = /\x1b\[20[01]~/g;

/** The screens between the frames: output can scroll the start of a secret away unsampled. */
function* replayed(recording: Recording): Iterable<Snapshot> {
  const { columns, rows } = recording.header;
  const emulator = new Emulator({ columns, rows, scrollback: REPLAY_STEP });
  try {
    let room = REPLAY_STEP;
    for (const event of recording.source.events()) {
      if (event.type === "resize") emulator.resize(event.columns, event.rows);
      if (event.type !== "output") continue;
      for (let rest = event.data; rest.length > 0; ) {
        const piece = rest.subarray(0, room);
        emulator.write(piece);
        rest = rest.subarray(piece.length);
        room -= piece.length;
        if (room > 0) continue;
        yield emulator.snapshot();
        room = REPLAY_STEP;
      }
    }
    yield emulator.snapshot();
  } finally {
    emulator.close();
  }
}

/** Bytes that no screen shows whole: input that was not echoed, and text that was written over. */
function learnStream(redactor: Redactor, recording: Recording, type: "input" | "output"): void {
  const decoder = new TextDecoder();
  let pending = "";
  const learn = (): void => {
    const text = unstyled(pending).replace(PASTE_BRACKETS, "").replace(OTHER_SEQUENCES, "\n");
    redactor.learnText(text, `the recorded ${type}`);
    // From the start of a line if there is one, since half a word can look like another.
    pending = pending.slice(-STREAM_OVERLAP).replace(/^[^\n]*\n/, "");
  };
  for (const event of recording.source.events()) {
    if (event.type !== type) continue;
    pending += decoder.decode(event.data, { stream: true });
    if (pending.length > STREAM_BATCH) learn();
  }
  learn();
}

interface Chapter {
  id: number;
  time: number;
  label: string;
  note?: string;
}

/** A recording with its chapters. Call `learn` on all that share a redactor before the rest. */
export class RecordingMasker {
  readonly #redactor: Redactor;
  readonly #recording: Recording;
  readonly #chapters: readonly Chapter[];
  readonly #screens: ScreenMasker;
  /** The screen that the masker is reading. It gives one back for each that it takes. */
  #shown: Shown | undefined;

  constructor(redactor: Redactor, recording: Recording, chapters: readonly Chapter[]) {
    this.#redactor = redactor;
    this.#recording = recording;
    this.#chapters = chapters;
    this.#screens = new ScreenMasker(redactor, () => this.#readScreens());
  }

  learn(): void {
    const [redactor, recording] = [this.#redactor, this.#recording];
    const { command, environment, title = "", framesOnly } = recording.header;
    redactor.learnJson(command, "the command");
    redactor.learnJson(environment, "the environment");
    redactor.learnText(title, "the title");
    this.#screens.learn();
    for (const { time, label, data = null } of recording.markers()) {
      redactor.learnJson([label, data as Json], `the marker at ${Math.round(time)} ms`);
    }
    for (const { id, label, note = "" } of this.#chapters) {
      redactor.learnJson([label, note], `chapter ${id}`);
    }
    if (framesOnly) return;
    learnScreens(redactor, replayed(recording), "output between frames");
    learnStream(redactor, recording, "output");
    learnStream(redactor, recording, "input");
  }

  header(): RecordingHeader {
    const redactor = this.#redactor;
    const { command, environment, title, capabilities, ...rest } = this.#recording.header;
    return {
      ...rest,
      command: redactor.maskJson(command),
      environment: redactor.maskJson(environment),
      title: title && redactor.maskText(title),
      framesOnly: true,
      redacted: true,
    };
  }

  chapters(): Chapter[] {
    return this.#chapters.map(({ id, time, label, note }) => ({
      id,
      time,
      label: this.#redactor.maskText(label),
      ...(note !== undefined && { note: this.#redactor.maskText(note) }),
    }));
  }

  /** Masked screens, resizes, markers and the exit. Output and input are left behind. */
  *entries(): Iterable<Entry> {
    const events = this.#maskedEvents();
    let next = events.next();
    for (const snapshot of this.#screens.masked()) {
      const entry = entryFor(this.#shown as Shown, snapshot);
      const { time } = entry;
      for (; !next.done && next.value.time <= time; next = events.next()) yield next.value;
      yield entry;
    }
    for (; !next.done; next = events.next()) yield next.value;
  }

  *#readScreens(): Iterable<Snapshot> {
    for (const shown of this.#recording.shown()) {
      this.#shown = shown;
      yield shown.snapshot;
    }
  }

  *#maskedEvents(): Generator<Entry, void> {
    const withoutInput = inputRemover();
    for (const event of this.#recording.source.events()) {
      if (event.type === "resize" || event.type === "exit") yield event;
      if (event.type !== "marker") continue;
      const { time, label, data } = withoutInput(event);
      yield {
        type: "marker",
        time,
        label: this.#redactor.maskText(label),
        data: data === undefined ? undefined : this.#redactor.maskJson(data as Json),
      };
    }
  }
}
