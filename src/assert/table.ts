import { isDeepStrictEqual } from "node:util";
import {
  currentGrid,
  type Locator,
  quote,
  type Screen,
  screenPlace,
  wrongArgument,
} from "../model/index.js";
import { readTable } from "../model/locator/tables/read.js";
import { type Claim, to } from "./claims.js";
import { findings, onlyMatch } from "./locator-claims.js";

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
export function holdingTable(locator: Locator | undefined, table: Table): Claim {
  checkTable(table);
  // A copy, since arrays of a test runner's realm are not deeply equal to ours.
  const wanted = Array.from(table, (row) => Array.from(row));
  const placeOn = (screen: Screen) =>
    locator ? onlyMatch(screen, locator) : screenPlace(currentGrid(screen));
  const read = (screen: Screen): Table | undefined => {
    const place = placeOn(screen);
    return place && readTable(currentGrid(screen), place);
  };
  return {
    ...(locator && findings(locator)),
    expected: (negated) => `${locator ?? "the screen"} ${to(negated)} hold the table`,
    holds(screen) {
      const rows = read(screen);
      return rows ? isDeepStrictEqual(rows, wanted) : null;
    },
    found(screen, negated) {
      if (locator && !placeOn(screen)) return findings(locator).found(screen, negated);
      const rows = read(screen);
      return rows
        ? `Wanted:${describeTable(wanted)}\nFound:${describeTable(rows)}`
        : "It holds no table";
    },
  };
}
