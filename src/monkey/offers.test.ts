import { expect, test } from "vitest";
import { offersIn } from "./offers.js";

test.each([
  ["q quit  d delete all", { q: "quit", d: "delete all" }],
  ["^X Exit      ^O Write Out", { "Ctrl+x": "Exit", "Ctrl+o": "Write Out" }],
  ["M-U Undo", { "Alt+u": "Undo" }],
  ["<F2> Save", { F2: "Save" }],
  ["F9Kill  F10Quit", { F9: "Kill", F10: "Quit" }],
  ["(r)etry", { r: "retry" }],
  ["Overwrite? [y/n]", { y: "", n: "" }],
  ["ctrl+p: palette │ esc: close", { "Ctrl+p": "palette", Escape: "close" }],
  ["Nothing here offers anything", {}],
])("reads the keys in %j", (line, keys) => {
  expect(Object.fromEntries(offersIn([line]).map(({ key, label }) => [key, label]))).toEqual(keys);
});
