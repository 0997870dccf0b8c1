import { extname, join } from "node:path";
import { placeOf } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { findProgram } from "../pty/command.js";
import type { Recording } from "../recording/index.js";
import { renderPng, renderText } from "../render/index.js";
import { CELL_HEIGHT } from "../render/layout/metrics.js";
import { readTape, type Tape } from "../script/tape/read-tape.js";
import { scriptOf } from "../script/tape/script.js";
import { sizeOf } from "../script/tape/settings.js";
import { refuse, type Word } from "../script/tape/words.js";
import { note, warn } from "./errors.js";
import { EXPORT_FORMATS, type ExportFormat, type Flags } from "./export/formats.js";
import { writeOutputFile } from "./output-file.js";
import { progress } from "./progress.js";

const MAX_SCALE = 4;

/** VHS's text output has every frame, each under a rule. */
const ALL_FRAMES: ExportFormat = {
  takes: [],
  render: async (recording) =>
    Array.from(recording.snapshots(), (frame) => `${renderText(frame)}${"─".repeat(80)}\n`),
};

/** `null` is a directory with a picture of each frame. */
function formatOf(output: Word): ExportFormat | null {
  const extension = extname(output.text).slice(1).toLowerCase();
  if (output.text.endsWith("/")) return null;
  if (extension === "txt" || extension === "ascii") return ALL_FRAMES;
  const format = Object.hasOwn(EXPORT_FORMATS, extension) ? EXPORT_FORMATS[extension] : undefined;
  const known = Object.keys(EXPORT_FORMATS).join(", .");
  return (
    format?.animated ?? format ?? refuse(output, `an output ends in .${known}, or in / for frames`)
  );
}

async function lookOf({ path, settings }: Tape, recording: Recording): Promise<Flags> {
  const { font, window } = settings;
  const scale = Math.min(MAX_SCALE, Math.round(sizeOf(settings).cellHeight / CELL_HEIGHT) || 1);
  const look = { scale, ...(window && { window }) };
  const [frame] = recording.snapshots();
  if (font === undefined || !frame) return look;
  try {
    await renderPng(frame, { font, scale: 1, onWarning() {} });
    return { ...look, font };
  } catch (error) {
    warn(`${path}: Set FontFamily ${quote(font)} is not honoured: ${(error as Error).message}`);
    return look;
  }
}

/** Refuses what cannot be run or written before the tape runs, and warns of the rest. */
export function openTape(path: string) {
  const tape = readTape(path);
  const outputs = tape.outputs.map((output) => ({ output, format: formatOf(output) }));
  for (const word of tape.required) {
    if (!findProgram(word.text, tape.environment.PATH ?? process.env.PATH ?? ""))
      refuse(word, `the tape requires ${quote(word.text)}, which is not on PATH`);
  }
  const script = scriptOf(tape);
  for (const warning of tape.warnings) warn(warning);
  const writeOutputs = async (recording: Recording): Promise<void> => {
    const look = await lookOf(tape, recording);
    const write = async (path: string, format: ExportFormat, at?: number): Promise<void> => {
      const flags = Object.entries(look).filter(([name]) => format.takes.includes(name));
      const context = { at, onProgress: progress(`writing ${path}`), onWarning: warn };
      await writeOutputFile(
        path,
        await format.render(recording, Object.fromEntries(flags), context),
      );
    };
    const still = EXPORT_FORMATS.png as ExportFormat;
    for (const { output, format } of outputs) {
      try {
        if (format) await write(output.text, format);
        let number = 0;
        for (const frame of format ? [] : recording.snapshots()) {
          const name = `frame-${String(++number).padStart(5, "0")}.png`;
          await writeOutputFile(
            join(output.text, name),
            await renderPng(frame, { ...look, onWarning: warn }),
          );
        }
      } catch (cause) {
        throw new Error(`${placeOf(output.position)}: ${(cause as Error).message}`, { cause });
      }
      note(`wrote ${output.text}`);
    }
    for (const { label, time } of recording.markers()) {
      await write(label, still, time);
      note(`wrote ${label}`);
    }
  };
  return { script, writeOutputs };
}
