import type { Rows } from "../rows.js";
import { boxArms } from "./arms.js";

const BOX_RULES = /[\u2500-\u259f]+/;
// One hyphen inside a word, or between spaces, belongs to the text.
const ASCII_RULES = /^[-=+]+|[-=+]+$|[-=]+\+[-=]*|\+[-=]+|[-=]{2,}|(?<=[\])>|])-|-(?=[[(<|])/;
const BRACKETED = /^(?:\[([^[\]]*)\]|\(([^()]*)\)|<([^<>]*)>|\{([^{}]*)\}|\|([^|]*)\|)$/;
const WORDS = /[\p{L}\p{N}\p{Extended_Pictographic}/~?]/u;

function withoutBrackets(label: string): string {
  const inner = BRACKETED.exec(label)?.findLast((group) => group !== undefined);
  return inner?.trim() ?? label;
}

/** The pieces of text on a horizontal edge, between the corners in two columns. */
export function labelsOn(rows: Rows, row: number, left: number, right: number): string[] {
  const text = rows.text(row, left + 1, right);
  const ascii = boxArms(rows.shape(row, left)) === 0 && !BOX_RULES.test(text);
  return text
    .split(ascii ? ASCII_RULES : BOX_RULES)
    .map((label) => label.trim())
    .filter((label) => WORDS.test(label));
}

/** The title as one text, and each form of it that a pattern may match. */
export function titleOf(labels: readonly string[]): { title: string; names: string[] } {
  const bare = labels.map(withoutBrackets);
  const title = (bare.length === 1 ? bare : labels).join(" ");
  return { title, names: [...new Set([title, ...labels, ...bare])].filter(Boolean) };
}
