import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

/** Fonts whose names match come first, in this order. */
const PREFERRED = [/mono/i, /symbol/i, /Sans.?CJK|PingFang|Hiragino|AppleSD/i, /sans/i, /./];
const NOT_REGULAR = /bold|italic|oblique|light|thin|black|medium|condensed|narrow/i;

function fontDirectories(): string[] {
  const home = homedir();
  const { XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const data = [
    XDG_DATA_HOME || join(home, ".local/share"),
    ...(XDG_DATA_DIRS || "/usr/local/share:/usr/share").split(":"),
  ];
  const apple = [home, "/", "/System"].map((root) => join(root, "Library/Fonts"));
  return [join(home, ".fonts"), ...data.map((directory) => join(directory, "fonts")), ...apple];
}

function filesUnder(directory: string): string[] {
  try {
    const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
    return names.sort().map((name) => join(directory, name));
  } catch {
    // Most of these directories exist on one system only.
    return [];
  }
}

function rank(path: string): number {
  const name = basename(path);
  const preference = PREFERRED.findIndex((pattern) => pattern.test(name));
  return preference + (NOT_REGULAR.test(name) ? PREFERRED.length : 0);
}

/** The installed font files, best first. LastResort claims every character and draws none. */
export function systemFontFiles(): string[] {
  return fontDirectories()
    .flatMap(filesUnder)
    .filter((path) => /\.(ttf|otf|ttc|otc)$/i.test(path) && !/LastResort/i.test(path))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * The file's first font, cut down to its character map, or `null` if it cannot be read. Installed
 * fonts can add up to gigabytes, and this is enough to tell which one has a character.
 */
export function characterMapFont(path: string): Uint8Array | null {
  let file: number | undefined;
  try {
    const descriptor = openSync(path, "r");
    file = descriptor;
    const read = (position: number, length: number): Buffer => {
      const bytes = Buffer.alloc(Math.min(length, fstatSync(descriptor).size));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
    };
    const start = read(0, 4).toString("latin1") === "ttcf" ? read(12, 4).readUInt32BE() : 0;
    const header = read(start, 12);
    const tables = read(start + 12, 16 * header.readUInt16BE(4));
    for (let at = 0; at < tables.length; at += 16) {
      const table = tables.subarray(at, at + 16);
      if (table.toString("latin1", 0, 4) !== "cmap") continue;
      const map = read(table.readUInt32BE(8), table.readUInt32BE(12));
      header.writeUInt16BE(1, 4);
      table.writeUInt32BE(header.length + table.length, 8);
      return Buffer.concat([header, table, map]);
    }
    return null;
  } catch {
    return null;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
