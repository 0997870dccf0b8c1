import { isDeepStrictEqual } from "node:util";
import {
  currentGrid,
  findMatches,
  type Locator,
  quote,
  type Screen,
  screenPlace,
  wrongArgument,
} from "../model/index.js";
import { readTable } from "../model/locator/tables/read.js";
import { type Claim, to } from "./claims.js";
import { findings, onlyMatch } from "./locator-claims.js";
import { type Reader, spansOfMatch } from "./reader.js";

export type Table = readonly (readonly string[])[];

const describeTable = (rows: Table): string =>
  rows.map((row) => `\n  [${row.map((cell) => quote(cell)).join(", ")}]`).join("");

function checkTable(table: Table): void {
  if (!Array.isArray(table) || table.length === 0)
    throw wrongArgument("A table", 'a list of rows such as [["NAME"], ["Ada"]]', table);
  for (const [index, row] of table.entries()) {
    if (!Array.isArray(row)) throw wrongArgument(`Row ${index} of the table`, "a list", row);
    for (const cell of row) {
      if (typeof cell !== "string") throw wrongArgument(`A cell of row ${index}`, "text", cell);
    }
  }
}

/** Without exactly one place, and a table in it, it fails even when negated. */
export function holdingTable(reader: Reader, locator: Locator | undefined, table: Table): Claim {
  checkTable(table);
  // A copy, since arrays of a test runner's realm are not deeply equal to ours.
  const wanted = Array.from(table, (row) => Array.from(row));
  const placeOn = (screen: Screen) =>
    locator ? onlyMatch(screen, locator, reader) : screenPlace(currentGrid(screen));
  const read = (screen: Screen): Table | undefined => {
    const place = placeOn(screen);
    return place && readTable(currentGrid(screen), place);
  };
  /** A cell is hidden if its text is nowhere to be read. */
  const objection = (screen: Screen): string | undefined => {
    const grid = currentGrid(screen);
    const words = new Set(wanted.flat().flatMap((cell) => cell.match(/\S+/g) ?? []));
    const objectionsTo = (word: string): (string | undefined)[] =>
      Array.from(findMatches(grid, word), (match) =>
        reader.objection(grid, spansOfMatch(grid, match)),
      );
    return Array.from(words, objectionsTo).find((all) => all.length > 0 && all.every(Boolean))?.[0];
  };
  return {
    ...(locator && findings(locator, reader)),
    expected: (negated) => `${locator ?? "the screen"} ${to(negated)} hold the table`,
    holds(screen) {
      const rows = read(screen);
      return rows ? isDeepStrictEqual(rows, wanted) && !objection(screen) : null;
    },
    found(screen, negated) {
      if (locator && !placeOn(screen)) return findings(locator, reader).found(screen, negated);
      const rows = read(screen);
      const hidden = isDeepStrictEqual(rows, wanted) && objection(screen);
      if (hidden) return hidden;
      return rows
        ? `Wanted:${describeTable(wanted)}\nFound:${describeTable(rows)}`
        : "It holds no table";
    },
  };
}
