import { cursorLineIndex, type Snapshot } from "../../model/index.js";
import type {
  EncodedInput,
  Keyboard,
  Scene,
  SceneConfig,
  SceneContinuation,
  SceneEvent,
  SceneInput,
} from "../contract.js";
import { DEFAULT_KEYBOARD } from "../keyboard.js";
import { checkConfig, SHELL_PROPERTIES } from "./config.js";
import {
  endIndex,
  firstIndex,
  joinWrapped,
  lineStart,
  rowAt,
  rowsBetween,
  screenStart,
} from "./rows.js";
import { type CommandLine, PromptReader } from "./shell-input.js";
import { findAgain, firstChange, lastLineOf, type Progress, readOutput } from "./shell-output.js";

type State = { type: "idle"; command: CommandLine } | { type: "running"; progress: Progress };

/** What bash shows in place of its prompt after Ctrl+R. */
const HISTORY_SEARCH = /^\((?:failed )?(?:reverse-)?i-search\)/;

const input = (active: boolean, text = ""): SceneEvent => ({ type: "input_changed", active, text });

class ShellScene implements Scene {
  readonly name = "shell";
  readonly priority = 100;
  readonly #prompts: PromptReader;
  #state: State | null = null;
  /** The last snapshot of the primary screen, to which the positions in the state refer. */
  #seen: Snapshot | null = null;
  #alternate = false;
  #lost = false;
  /** What the last tentative step began with, so that `suspend` can take it again. */
  #tentative: { events: SceneEvent[]; progress: Progress } | null = null;
  /** What the last step said, if a full-screen program had just covered the prompt. */
  #covering: SceneEvent[] = [];

  constructor(config: Partial<SceneConfig>) {
    this.#prompts = new PromptReader(config);
  }

  get state(): string | null {
    return this.#state && `shell(${this.#alternate ? "running" : this.#state.type})`;
  }

  detect(snapshot: Snapshot): SceneEvent[] | null {
    const command = snapshot.alternate ? null : this.#prompts.atCursor(snapshot);
    if (!command) return null;
    this.#alternate = false;
    this.#positionsLost(snapshot);
    return this.#becomeIdle(command, []).events;
  }

  continue(snapshot: Snapshot): SceneContinuation | null {
    const state = this.#state;
    if (!state) return null;
    this.#tentative = null;
    const wasAlternate = this.#alternate;
    this.#alternate = snapshot.alternate;
    if (snapshot.alternate) {
      this.#lost ||= snapshot.linesOffset === null;
      this.#covering = state.type === "idle" && !wasAlternate ? [input(false)] : [];
      return { events: this.#covering, firm: false };
    }
    const step = this.#read(snapshot, state);
    if (!wasAlternate) return step;
    // The prompt was reported as gone. Being tentative lets other scenes see the full screen end.
    const events: SceneEvent[] = step.events.filter((event) => event.type !== "input_changed");
    if (this.#state?.type === "idle") events.push(input(true, this.#state.command.text));
    return { events, firm: false };
  }

  #read(snapshot: Snapshot, state: State): SceneContinuation {
    const seen = this.#seen ?? snapshot;
    const lost = this.#positionsLost(snapshot);
    const known = state.type === "idle" && !lost ? state.command.start : undefined;
    const command = this.#prompts.atCursor(snapshot, known);
    const top = command ? this.#prompts.topOf(snapshot, command) : cursorLineIndex(snapshot);

    if (state.type === "running") {
      const progress = lost ? findAgain(snapshot, state.progress.anchor, top) : state.progress;
      return this.#run(snapshot, progress, command, []);
    }
    if (lost) {
      if (command) return this.#becomeIdle(command, []);
      return this.#run(snapshot, { next: top, last: [], anchor: "" }, null, [input(false)]);
    }
    return this.#fromPrompt(snapshot, seen, state.command, command, top);
  }

  suspend(): SceneEvent[] {
    let events: SceneEvent[] = [];
    if (this.#state?.type !== "running") return this.#alternate ? this.#covering : events;
    let { progress } = this.#state;
    const [snapshot, tentative] = [this.#seen, this.#tentative];
    if (snapshot && tentative) {
      // Lines above a visible cursor are final. A program that hides it is likely to repaint them.
      const settled = snapshot.cursor.visible ? Infinity : tentative.progress.next;
      const limit = Math.min(settled, lineStart(snapshot, cursorLineIndex(snapshot)));
      const output = readOutput(snapshot, tentative.progress, limit);
      events = [...tentative.events, ...output.events];
      progress = output.progress;
    }
    // The other scene's messages come in between, so ours can no longer be updated.
    this.#state = { type: "running", progress: { ...progress, last: [] } };
    return events;
  }

  encodeInput(answer: SceneInput, keyboard: Keyboard = DEFAULT_KEYBOARD): EncodedInput {
    // A full-screen program would take the text for commands.
    if (answer.type !== "text" || !this.#state || this.#alternate) return null;
    const { content } = answer;
    const enter = keyboard.key("Enter");
    if (this.#state.type === "running") return [content, enter];
    return /[^\n]$/.test(this.#state.command.text) ? null : content + enter;
  }

  #fromPrompt(
    snapshot: Snapshot,
    seen: Snapshot,
    before: CommandLine,
    command: CommandLine | null,
    top: number,
  ): SceneContinuation {
    const redrawn = command && command.start < before.start && top <= screenStart(snapshot);
    if (command && (command.start === before.start || redrawn)) {
      this.#state = { type: "idle", command };
      return {
        events: command.text === before.text ? [] : [input(true, command.text)],
        firm: true,
      };
    }
    const echo = this.#prompts.commandAt(snapshot, before.start);
    const cursor = cursorLineIndex(snapshot);
    // A line editor hides the cursor while it repaints.
    if (echo && cursor >= echo.start && cursor < echo.end) return { events: [], firm: false };

    if (HISTORY_SEARCH.test(rowAt(snapshot, before.start).text)) return { events: [], firm: true };

    const events = [input(false)];
    if (!echo) {
      const evicted = before.start < firstIndex(snapshot);
      const next = evicted ? before.start : firstChange(snapshot, seen, before.start);
      return this.#run(snapshot, { next, last: [], anchor: "" }, command, events);
    }
    const rows = rowsBetween(snapshot, echo.start, echo.end);
    events.push({ type: "message_created", content: joinWrapped(rows), echo: true });
    const progress = { next: echo.end, last: [], anchor: lastLineOf(rows) };
    return this.#run(snapshot, progress, command, events);
  }

  #run(
    snapshot: Snapshot,
    progress: Progress,
    command: CommandLine | null,
    earlier: SceneEvent[],
  ): SceneContinuation {
    const limit = command ? this.#prompts.topOf(snapshot, command) : endIndex(snapshot);
    const output = readOutput(snapshot, progress, limit);
    const events = [...earlier, ...output.events];
    if (command) return this.#becomeIdle(command, events);
    this.#state = { type: "running", progress: output.progress };
    this.#tentative = { events: earlier, progress };
    return { events, firm: false };
  }

  #becomeIdle(command: CommandLine, events: SceneEvent[]): SceneContinuation {
    this.#state = { type: "idle", command };
    return { events: [...events, input(true, command.text)], firm: true };
  }

  /** The `null` offset itself goes unseen while another scene is active. */
  #positionsLost(snapshot: Snapshot): boolean {
    const seen = this.#seen ?? snapshot;
    const lost =
      this.#lost ||
      snapshot.linesOffset === null ||
      snapshot.linesOffset < firstIndex(seen) ||
      snapshot.cols !== seen.cols ||
      snapshot.rows !== seen.rows;
    this.#seen = snapshot;
    this.#lost = false;
    return lost;
  }
}

/** bash, zsh and other line-by-line prompts. Takes `prompt`, `promptPrefix` and `continuation`. */
export function shellScene(config: Partial<SceneConfig> = {}): Scene {
  checkConfig("shellScene", config, SHELL_PROPERTIES);
  return new ShellScene(config);
}
