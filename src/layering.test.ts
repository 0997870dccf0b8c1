import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, test } from "vitest";

const root = import.meta.dirname;

// The table in the architecture page is the rule, so the two cannot drift apart.
const table = readFileSync(join(root, "../docs/architecture.md"), "utf8");
const allowed = Object.fromEntries(
  [...table.matchAll(/^\| `(\w+)` +\|.*\| ([\w, ]+?) +\|$/gm)].map(([, folder, imports]) => [
    folder,
    imports === "nothing" ? [] : imports.split(", "),
  ]),
);

const sources = readdirSync(root, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file) && !/\.(test|support)\.tsx?$/.test(file))
  .filter((file) => file.includes(sep))
  .map((file) => ({
    file,
    folder: file.split(sep)[0],
    text: readFileSync(join(root, file), "utf8"),
  }));

const importsOf = (text) =>
  [...text.matchAll(/(?:from |import |import\(|\)\()"([^"]+)"/g)].map((match) => match[1]);

test("every source folder is in the table", () => {
  expect(sources.length).toBeGreaterThan(30);
  expect(sources.filter(({ folder }) => !allowed[folder]).map(({ file }) => file)).toEqual([]);
});

test("a folder imports only what the table allows", () => {
  const breaches = sources.flatMap(({ file, folder, text }) =>
    importsOf(text)
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => relative(root, resolve(root, dirname(file), specifier)).split(sep)[0])
      .filter((target) => target !== folder && !allowed[folder]?.includes(target))
      .map((target) => `${file} imports ${target}`),
  );
  expect(breaches).toEqual([]);
});

test.each([
  ["node-pty", "pty"],
  ["vitest", "runners"],
  ["@jest", "runners"],
  ["ink", "ink"],
])("%s is imported in %s alone", (name, owner) => {
  const folders = sources
    .filter(({ text }) => importsOf(text).some((specifier) => specifier.split("/")[0] === name))
    .map(({ folder }) => folder);
  expect(folders.filter((folder) => folder !== owner)).toEqual([]);
});

test("no files import each other in a circle", () => {
  const graph = new Map(
    sources.map(({ file, text }) => [
      file,
      importsOf(text)
        .filter((specifier) => specifier.startsWith("."))
        .map((specifier) => join(dirname(file), specifier).replace(/\.js$/, ".ts")),
    ]),
  );
  const circles = [];
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    if (path.includes(file) || finished.has(file)) return;
    for (const next of graph.get(file) ?? []) visit(next, [...path, file]);
    finished.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  expect(circles).toEqual([]);
});
