import { readFileSync } from "node:fs";
import * as v from "valibot";
import { FileError, onFile } from "./errors.js";
import { decodeText } from "./text.js";

/** Parses and checks JSON. No message quotes the content, which may not be redacted yet. */
export function parseJson<Shape extends v.GenericSchema>(
  name: string,
  text: string,
  shape: Shape,
): v.InferOutput<Shape> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && text.slice(0, Number(position)).split("\n").length;
    throw new FileError(name, `${line ? `line ${line}: ` : ""}not valid JSON`);
  }
  const result = v.safeParse(shape, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? "the content";
  if (field === "version" && typeof issue.input === "number") {
    throw new FileError(name, `version ${issue.input} needs a newer ghostspec`);
  }
  const fault = issue.input === undefined ? "is missing" : `is not ${issue.expected ?? "valid"}`;
  throw new FileError(name, `${field} ${fault}`);
}

export function readJson<Shape extends v.GenericSchema>(path: string, shape: Shape) {
  return parseJson(path, decodeText(onFile(path, "read", () => readFileSync(path))), shape);
}

export const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
