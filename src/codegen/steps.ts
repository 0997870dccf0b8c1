// What a session did, as the steps of a YAML spec: the part of their grammar that `save` writes.
import type { MatcherName } from "../assert/index.js";
import type { Modifier } from "../emulator/index.js";
import type { LocatorData, LocatorLink, Position } from "../model/index.js";
import type { ScrollDirection } from "../session/input/mouse-actions.js";

export interface Where {
  pane?: string;
  text?: string;
  regex?: string;
  highlighted?: boolean;
  nth?: number;
}

export type Target = Where & Partial<Position>;

export interface Check extends Where {
  count?: number;
  printed?: string | { regex: string };
  exit?: true | number | string;
  cursor?: Position;
  negated?: boolean;
  timeout?: number;
}

export interface Buttons {
  button?: "left" | "middle" | "right";
  modifiers?: Modifier[];
  count?: number;
}

export type Step =
  | { type: string }
  | { paste: string }
  | { press: string[] }
  | { secret: string }
  | { choose: string }
  | { click: Target & Buttons }
  | { drag: { from: Target; to: Target } & Buttons }
  | { scroll: { direction: ScrollDirection; at?: Target } & Buttons }
  | { resize: { cols: number; rows: number } }
  | {
      run: {
        command: string;
        code: number;
        output?: string | { contains: string };
        timeout?: number;
      };
    }
  | { expect: Check };

export function linksOf({ pane, text, regex, highlighted, nth }: Where): LocatorData {
  const links: LocatorLink[] = [];
  if (pane !== undefined) links.push({ type: "pane", title: pane });
  if (text !== undefined) links.push({ type: "text", text });
  if (regex !== undefined) links.push({ type: "text", text: { regexp: regex } });
  if (highlighted) links.push({ type: "highlighted" });
  if (nth !== undefined) links.push({ type: "nth", index: nth });
  return links;
}

export function placeOf({ row, column, ...where }: Target): Position | LocatorData {
  return row === undefined || column === undefined ? linksOf(where) : { row, column };
}

export interface MatcherCall {
  name: MatcherName | "waitForExit";
  /** The locator that it is called on. With no links, that is the session. */
  subject: LocatorData;
  args: (string | number | RegExp)[];
}

/** The matcher that a check stands for, whether it runs now or is written as code. */
export function matcherFor(check: Check): MatcherCall {
  const { exit, printed, cursor, count, pane, text, regex, highlighted, nth } = check;
  if (exit === true) return { name: "waitForExit", subject: [], args: [] };
  if (exit !== undefined) return { name: "toExitWith", subject: [], args: [exit] };
  if (cursor) return { name: "toHaveCursorAt", subject: [], args: [cursor.row, cursor.column] };
  if (printed !== undefined) {
    const pattern = typeof printed === "string" ? printed : new RegExp(printed.regex);
    return { name: "toHavePrinted", subject: [], args: [pattern] };
  }
  if (count !== undefined) return { name: "toHaveCount", subject: linksOf(check), args: [count] };
  const pattern = regex === undefined ? text : new RegExp(regex);
  if (pattern === undefined || highlighted || nth !== undefined) {
    return { name: "toBeVisible", subject: linksOf(check), args: [] };
  }
  return { name: "toShow", subject: linksOf({ pane }), args: [pattern] };
}
