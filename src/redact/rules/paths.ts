import { realpathSync } from "node:fs";
import { unlessThrown } from "../../files/unless.js";
import { escapeRegExp } from "../../model/index.js";
import { patternRule, type Rule } from "../find.js";

const resolved = (path: string): string => unlessThrown(() => realpathSync(path)) ?? path;

/** A path as it is, in a URL, in JSON, in a shell, and flattened into one name as agents do. */
function spellings(path: string): string[] {
  const nested = path.lastIndexOf("/") > 0;
  const flattened = nested ? [path.replace(/[^A-Za-z0-9]/g, "-")] : [];
  const escaped = [path.replaceAll("/", "\\/"), path.replaceAll(" ", "\\ ")];
  return [
    // `/root` is also the end of `/src/root`, while a longer path may follow a host name.
    ...[path, encodeURI(path), encodeURIComponent(path), ...escaped].map(
      (form) => `${nested ? "" : "(?<![\\w.\\]*-])"}${escapeRegExp(form)}(?![\\w-])`,
    ),
    ...flattened.map((form) => `${form}(?![A-Za-z0-9])`),
  ];
}

export function pathRules(directories: readonly string[], reason: string): Rule[] {
  const paths = directories
    .flatMap((directory) => [directory, resolved(directory)])
    .map((path) => path.replace(/\/+$/, ""))
    .filter((path) => path.startsWith("/"))
    .sort((a, b) => b.length - a.length);
  const forms = [...new Set(paths.flatMap(spellings))];
  return forms.length === 0 ? [] : [patternRule(new RegExp(forms.join("|")), reason, "path")];
}
