import { fstatSync, readdirSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { withDescriptor } from "../../files/descriptor.js";
import { unlessThrown } from "../../files/unless.js";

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
  // Most of these directories exist on one system only.
  const names = unlessThrown(() => readdirSync(directory, { recursive: true, encoding: "utf8" }));
  return names?.sort().map((name) => join(directory, name)) ?? [];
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

/** What tells one font from another, without its outlines. */
export interface FontExtract {
  /** A font with no tables but its character map and its names. */
  bytes: Uint8Array;
  bold: boolean;
  italic: boolean;
  colored: boolean;
}

const COLOR_TABLES = ["CBDT", "COLR", "sbix", "SVG "];
const MAC_STYLE = 44;

/**
 * The file's first font, cut down, or `null` if it cannot be read. Installed fonts can add up to
 * gigabytes, and this is enough to tell which one to use.
 */
export function extractFont(path: string): FontExtract | null {
  return unlessThrown(() => withDescriptor(path, extractFrom)) ?? null;
}

function extractFrom(descriptor: number): FontExtract {
  const read = (position: number, length: number): Buffer => {
    const bytes = Buffer.alloc(Math.min(length, fstatSync(descriptor).size));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  };
  const start = read(0, 4).toString("latin1") === "ttcf" ? read(12, 4).readUInt32BE() : 0;
  const header = read(start, 12);
  const directory = read(start + 12, 16 * header.readUInt16BE(4));
  const entries = new Map<string, Buffer>();
  for (let at = 0; at < directory.length; at += 16) {
    entries.set(directory.toString("latin1", at, at + 4), directory.subarray(at, at + 16));
  }
  const tableOf = (entry: Buffer): Buffer => read(entry.readUInt32BE(8), entry.readUInt32BE(12));
  const head = entries.get("head");
  const style = head ? tableOf(head).readUInt16BE(MAC_STYLE) : 0;
  const kept = ["cmap", "name"].flatMap((name) => entries.get(name) ?? []);
  let offset = header.length + 16 * kept.length;
  const tables = kept.map((entry) => {
    const table = tableOf(entry);
    entry.writeUInt32BE(offset, 8);
    offset += table.length;
    return table;
  });
  header.writeUInt16BE(kept.length, 4);
  return {
    bytes: Buffer.concat([header, ...kept, ...tables]),
    bold: !!(style & 1),
    italic: !!(style & 2),
    colored: COLOR_TABLES.some((name) => entries.has(name)),
  };
}
