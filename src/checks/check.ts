import type { Capabilities } from "../emulator/index.js";
import type { LiveTerminal, Sink } from "../live/index.js";
import type { CellSpan, Screen } from "../model/index.js";
import type { JobListener, Program } from "./program.js";

/** A screen, and the input that came last before it. */
export interface Moment {
  /** It stays readable after the session has closed. */
  screen: Screen;
  /** As the spec wrote it, such as `press("Enter")`, or `null` if there had been none. */
  input: string | null;
}

/** What a check has found. Its moment is now, unless it gives one. */
export interface Finding extends Partial<Moment> {
  /** One sentence, with no full stop. A second finding with the same message is dropped. */
  message: string;
  /** One line on how programs usually mend it, or how a spec says that it is meant. */
  advice: string;
  /** The cells of that screen which it is about. */
  marks?: readonly CellSpan[];
}

/** What a check may look at, and its way to report. */
export interface CheckContext {
  readonly live: LiveTerminal;
  readonly program: Program;
  /** Those that the options pin. */
  readonly capabilities: Capabilities | undefined;
  /** The latest input's label. */
  lastInput(): string | null;
  /** The screen and the latest input now, for a finding that is made later. */
  moment(): Moment;
  /** Keeps a finding for good, such as one about a frame that is about to be painted over. */
  report(finding: Finding): void;
}

/** One check at work in one session. As a sink, it hears each event after the emulator has. */
export interface Judge extends Sink, JobListener {
  /** Gives the program more time before any check's `findings`. True if it has used that to do more. */
  wait?(): Promise<boolean>;
  /** What is wrong as things stand. It is asked at each `problems()` and at the close, and not kept. */
  findings?(): Finding[] | Promise<Finding[]>;
  /** Frees what it holds. */
  dispose?(): void;
}

/** A number that tunes a check, as in `contrast: { ratio: 3 }`. */
export interface Setting {
  description: string;
  default: number;
  min: number;
  max: number;
}

/** A named judge of a whole session. One that is off is never started. */
export interface Check<SettingName extends string = never> {
  /** Completes "Fails when …", for help and for the schema. */
  failsWhen: string;
  onByDefault: boolean;
  settings?: Record<SettingName, Setting>;
  start(context: CheckContext, settings: Record<SettingName, number>): Judge;
}
