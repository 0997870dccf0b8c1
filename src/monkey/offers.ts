// Reads the keys that a screen offers, as in `q quit`, `^X Exit`, `<F2> Save` or `[y/n]`.

export interface Offer {
  key: string;
  /** The words that follow it. */
  label: string;
}

const NAMES: Record<string, string> = {
  ...{ enter: "Enter", return: "Enter", ret: "Enter", cr: "Enter", "⏎": "Enter", "↵": "Enter" },
  ...{ esc: "Escape", escape: "Escape", tab: "Tab", space: "Space", spc: "Space" },
  ...{ backspace: "Backspace", del: "Delete", ins: "Insert", pgup: "PageUp", pgdn: "PageDown" },
  ...{ "↑": "Up", "↓": "Down", "←": "Left", "→": "Right" },
};
const NAME = Object.keys(NAMES).join("|");
const START = String.raw`(?<![\p{L}\p{N}])`;
const END = String.raw`(?![\p{L}\p{N}])`;

const form = (source: string, flags = ""): RegExp => new RegExp(source, `gu${flags}`);

const FORMS: [pattern: RegExp, key: (found: string) => string][] = [
  [
    form(String.raw`${START}(?:\^|c-|ctrl[-+ ])([a-z])${END}`, "i"),
    (key) => `Ctrl+${key.toLowerCase()}`,
  ],
  [
    form(`${START}(?:m-|alt[-+]|meta[-+])([a-z0-9])${END}`, "i"),
    (key) => `Alt+${key.toLowerCase()}`,
  ],
  [form(String.raw`${START}F(1[0-2]|[1-9])(?!\d)`, "i"), (number) => `F${number}`],
  [form(`${START}(${NAME})${END}`, "i"), (name) => NAMES[name.toLowerCase()] ?? name],
  // One character in brackets, which may begin a word, as in (q)uit.
  [form(String.raw`[[(<'"]([!-~])(?=[\])>'"])`), (key) => key],
  // One character that stands alone before a word, or in a list such as j/k.
  [
    form(
      String.raw`(?<=^|[\s/,|[(─-╿])([\w?/:+*<>-])(?=[:=.)]? {0,3}\p{L}{2}(?<=[\s:=.)]..)|[/,|\])])`,
    ),
    (key) => key,
  ],
];

/** It ends at a gap, a separator or the next key. */
const LABEL = /^[\])>'":=.\s-]*(\p{L}[\p{L}'’-]*(?: \p{L}{2,})*)/u;

function offersInLine(line: string): Offer[] {
  return FORMS.flatMap(([pattern, keyOf]) =>
    Array.from(line.matchAll(pattern), ({ 0: whole, 1: found = "", index }) => {
      const rest = line.slice(index + whole.length);
      const beginsWord = /^[\])>]\p{Ll}/u.test(rest);
      const label = (beginsWord ? found : "") + (LABEL.exec(rest)?.[1] ?? "");
      return { key: keyOf(found), label };
    }),
  );
}

/** Few lines change from one screen to the next. */
let latest = new Map<string, Offer[]>();

export function offersIn(lines: readonly string[]): Offer[] {
  latest = new Map(lines.map((line) => [line, latest.get(line) ?? offersInLine(line)]));
  return lines.flatMap((line) => latest.get(line) ?? []);
}
