import { type Label, splitLabel } from "../labels.js";
import { backdropOf, lookOfWords, standsOut } from "../looks.js";
import type { Rows } from "../rows.js";
import { boxArms } from "./arms.js";

const BOX_RULES = /[\u2500-\u259f]+/;
// One hyphen inside a word, or between spaces, belongs to the text.
const ASCII_RULES = /^[-=+]+|[-=+]+$|[-=]+\+[-=]*|\+[-=]+|[-=]{2,}|(?<=[\])>|])-|-(?=[[(<|])/;
const BRACKETED = /^(?:\[([^[\]]*)\]|\(([^()]*)\)|<([^<>]*)>|\{([^{}]*)\}|\|([^|]*)\|)$/;
const WORDS = /[\p{L}\p{N}\p{Extended_Pictographic}/~?]/u;
const TAB_SEPARATOR = / [-|/·•](?: |$)|\|| {2,}/;
/** Labels further apart than this are a title and a note, such as a count, and not tabs. */
const MAX_TAB_GAP = 4;

function withoutBrackets(label: string): string {
  const inner = BRACKETED.exec(label)?.findLast((group) => group !== undefined);
  return inner?.trim() ?? label;
}

/** The pieces of text on a horizontal edge, between the corners in two columns. */
export function labelsOn(rows: Rows, row: number, left: number, right: number): Label[] {
  const span = { row, from: left + 1, to: right };
  const ascii = boxArms(rows.shape(row, left)) === 0 && !BOX_RULES.test(rows.shapesIn(span));
  return splitLabel(rows, span, ascii ? ASCII_RULES : BOX_RULES).filter(({ text }) =>
    WORDS.test(text),
  );
}

/** The labels without the tabs that do not show, if one tab among them is drawn as active. */
export function withActiveTab(rows: Rows, labels: readonly Label[]): Label[] {
  const parts = labels.flatMap((label) => splitLabel(rows, label, TAB_SEPARATOR));
  const strips: Label[][] = [];
  for (const part of parts.filter(({ text }) => /\p{L}/u.test(text))) {
    const strip = strips.at(-1) ?? [];
    if (part.from - (strip.at(-1)?.to ?? -Infinity) <= MAX_TAB_GAP) strip.push(part);
    else strips.push([part]);
  }
  const hidden = strips
    .filter((strip) => strip.length > 1)
    .flatMap((strip) => {
      const [{ row }, edge] = [strip[0] as Label, (labels[0] as Label).from - 1];
      const ground = backdropOf(rows, rows.cell(row, Math.max(0, edge)));
      const active = standsOut(strip.map((tab) => lookOfWords(rows, [tab], ground)));
      return active < 0 ? [] : strip.toSpliced(active, 1);
    });
  return hidden.length === 0 ? [...labels] : parts.filter((part) => !hidden.includes(part));
}

/** The title as one text, and each form of it that a pattern may match. */
export function titleOf(labels: readonly Label[]): { title: string; names: string[] } {
  const texts = labels.map(({ text }) => text);
  const bare = texts.map(withoutBrackets);
  const title = (bare.length === 1 ? bare : texts).join(" ");
  return { title, names: [...new Set([title, ...texts, ...bare])].filter(Boolean) };
}
