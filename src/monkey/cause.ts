// Names the error in a stack trace, and the place in the program's own code, so that finds can be grouped.
import { basename } from "node:path";

const ERROR =
  /\b(?:[A-Z]\w*(?:Error|Exception)|_?curses\.error|StopIteration)(?=:|\s*$)|\bpanic(?=:|ked at )/gm;
const PLACE =
  /File "([^"]+)", line (\d+)|([^\s():"│]+\.(?:py|[cm]?[jt]sx?|rs|go|java|kt|rb)):(\d+)/g;
const LIBRARY = /node_modules|(?:site|dist)-packages|\/lib\/python|^<|\/runtime\/|\/rustc\//;

/** Whether the text names an error as only a runtime does, even if a tiny screen has cut its trace. */
export const namesError = (text: string): boolean => text.search(ERROR) >= 0;

/** As in `ZeroDivisionError at app.py:41`, or as much of that as the text holds. */
export const causeIn = (text: string): string | undefined =>
  // Ink and Rich wrap a trace themselves to fit a tiny screen.
  causeInLines(text) ?? causeInLines(text.replace(/\s/g, ""));

function causeInLines(text: string): string | undefined {
  // Python prints the innermost call last, and the others print it first.
  const inOrder = <Item>(items: Item[]): Item[] =>
    /Traceback|\.py\b/.test(text) ? items.reverse() : items;
  const [error] = inOrder([...(text.match(ERROR) ?? [])]);
  const places = inOrder(
    Array.from(text.matchAll(PLACE), (found) => ({
      file: found[1] ?? found[3] ?? "",
      line: found[2] ?? found[4],
    })),
  );
  const place = places.find(({ file }) => !LIBRARY.test(file)) ?? places[0];
  if (!place) return error;
  return `${error ?? "an error"} at ${basename(place.file)}:${place.line}`;
}

/** Whether it is an interpreter's answer to a line that was typed, and so no fault of the interpreter's. */
export const isOfTypedCode = (text: string): boolean =>
  /File "<(?:stdin|console|python-input-\d+)>"|\bCell In ?\[\d|\bat REPL\d+:/.test(text);
