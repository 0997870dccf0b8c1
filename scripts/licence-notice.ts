import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findPackage } from "./package-folder.js";

/** A copied package that is not installed has only the notice in its code, which `code` keeps. */
export function noticeOf(name: string, code = ""): string {
  const folder = findPackage(name);
  const comment = code.match(/\(\*!.*?\*\)/gs)?.find((one) => one.includes(name));
  if (!folder && comment) return `==== ${name} ====\n\n${comment}\n`;
  if (!folder) throw new Error(`${name} is not installed, and its code has no notice`);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${folder} has no licence file, and its code cannot ship without one`);
  return `==== ${name} ====\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}
