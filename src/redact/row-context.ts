// Which rows of a screen must be read again when some change. Reading them all would make each
// frame cost as much as its scrollback.
import type { Row, RowTraits } from "./row-history.js";
import { LINES_APART } from "./rules/answers.js";
import { mayGovernRows } from "./rules/headings.js";
import { namesIn } from "./rules/names.js";
import { printsSecretFile } from "./rules/printed-files.js";
import { placeInKey } from "./rules/private-keys.js";
import { secretColumns } from "./rules/tables.js";
import { TELLING } from "./rules/telling-words.js";
import { RANDOM_PASSWORD, SENSITIVE } from "./rules/terraform.js";
import { commandIn, subjectOfCommand } from "./rules/transcripts.js";

/** How many rows of a long wrapped line or key are read again on each side of a change. */
const MAX_CONTEXT = 200;
/** How far a heading reaches: a table's header, or a name with its value indented below. */
const BLOCK_REACH = 30;
/** How far below a `name` field its `value` field can be. */
const FIELD_REACH = 5;
/** How far a `value` field can be from the field that tells of it, with a `type` between them. */
const VALUE_REACH = 2;
/** How many rows of words are joined where a program may have broken them. One long word goes on. */
const BROKEN_ROWS = 3;
/** A key's short last lines, or the blank one after its headers. */
const KEY_GAP = 3;
/** How much of a wrapped line's end decides its reach. */
const LINE_END = 200;
const RIGHT_BORDER = /(?<=[^\s│┃║|]) ?[│┃║|]$/;

const wraps = (row: Row | undefined): boolean => !!row?.line.detail?.wrapped;

/** Where a row's text ends, if the program may have broken it at the edge or at a box's border. */
export function breakOf(row: Row, columns: number): number | null {
  if (wraps(row)) return null;
  const border = RIGHT_BORDER.exec(row.text.slice(-3));
  if (border) {
    // With a border in its middle too, it is a table's row, and the next row is another.
    const cells = row.text.split(row.text.slice(-1)).filter((cell) => /[^\s│┃║|]/.test(cell));
    return cells.length > 1 ? null : row.text.length - border[0].length;
  }
  return row.width >= columns - 1 && !/[│┃║|]$/.test(row.text) ? row.text.length : null;
}

function reachOf(line: string): number {
  if (/(?:[dD]ata"?: ?\{?|Private-Lines: \d+)$/.test(line.slice(-20))) return BLOCK_REACH;
  if (RANDOM_PASSWORD.test(line) || mayGovernRows(line) || printsSecretFile(line))
    return BLOCK_REACH;
  const command = commandIn(line);
  if (command && subjectOfCommand(command)) return BLOCK_REACH;
  if (/\bvalue"?: /.test(line) || SENSITIVE.test(line) || line.includes("nonsensitive("))
    return VALUE_REACH;
  const [name] = namesIn(line);
  if (!name && !TELLING.test(line)) return command ? LINES_APART : 0;
  if (/(?:[:[{|>][-+]?|<<\S+)[\s│┃]*$/.test(line.slice(-100)) || secretColumns(line).length > 0)
    return BLOCK_REACH;
  if (name && /(?:name|key)"?: ["']?$/i.test(name.lead)) return FIELD_REACH;
  // A line that ends in a long value has said what it had to say.
  return /[A-Za-z\d]{20}\S*$/.test(line.slice(-100)) ? 0 : LINES_APART;
}

function traitsOf(rows: Row[], index: number): RowTraits {
  const row = rows[index] as Row;
  if (row.traits) return row.traits;
  let line = row.text;
  for (let above = index - 1; wraps(rows[above]) && line.length < LINE_END; above--) {
    line = rows[above]?.text + line;
  }
  row.traits = { reach: wraps(row) ? 0 : reachOf(line), inKey: placeInKey(line) };
  return row.traits;
}

/** The last row in a direction that belongs to the same line as this one. */
function endOfLine(rows: Row[], index: number, step: 1 | -1, columns: number): number {
  let end = index;
  for (let broken = 0; rows[end + step] && Math.abs(end - index) < MAX_CONTEXT; end += step) {
    const upper = rows[Math.min(end, end + step)] as Row;
    if (wraps(upper) || upper.text.endsWith(" \\")) continue;
    const at = breakOf(upper, columns);
    if (at === null) break;
    if (/[^\s│┃║|] +\S/.test(upper.text.slice(0, at)) && ++broken > BROKEN_ROWS) break;
  }
  return end;
}

/** The far end of the private key that this row may be in. Other base64 has no such boundary. */
function endOfKey(rows: Row[], index: number, step: 1 | -1): number {
  const isBoundary = traitsOf(rows, index).inKey === "boundary";
  let last = index;
  for (let at = index + step; rows[at] && Math.abs(at - last) <= KEY_GAP; at += step) {
    if (Math.abs(at - index) > MAX_CONTEXT) break;
    const { inKey } = traitsOf(rows, at);
    if (inKey === "boundary") return at;
    if (inKey) last = at;
  }
  return isBoundary ? last : index;
}

/** The nearest heading that reaches this row, or else the nearest telling line that does. */
function tellingAbove(rows: Row[], index: number): number {
  let found = index;
  for (
    let [at, lines] = [index - 1, 0];
    at >= 0 && lines < BLOCK_REACH && index - at < MAX_CONTEXT;
    at--
  ) {
    if (!wraps(rows[at])) lines++;
    const { reach } = traitsOf(rows, at);
    if (reach === BLOCK_REACH) return at;
    if (reach >= lines && found === index) found = at;
  }
  return found;
}

/** Ranges of rows, in order and apart, that hold each changed row with its context. */
export function rangesAround(rows: Row[], changed: number[], columns: number): [number, number][] {
  const ranges: [number, number][] = [];
  for (const [position, index] of changed.entries()) {
    let range = ranges.at(-1);
    if (!range || index > range[1]) {
      const start = endOfLine(rows, index, -1, columns);
      const above = Math.min(tellingAbove(rows, start), endOfKey(rows, index, -1));
      const from = above < start ? endOfLine(rows, above, -1, columns) : start;
      if (!range || from > range[1]) {
        range = [from, index];
        ranges.push(range);
      }
    }
    range[1] = Math.max(range[1], index + 1);
    if (changed[position + 1] === index + 1) continue;
    const end = endOfLine(rows, index, 1, columns);
    const below = Math.min(
      Math.max(end + traitsOf(rows, end).reach, endOfKey(rows, index, 1)),
      rows.length - 1,
    );
    range[1] = Math.max(range[1], (below > end ? endOfLine(rows, below, 1, columns) : end) + 1);
  }
  return ranges;
}
