// A stack trace gives one line of a step. These find the others, by layout and without a parser.

const MAX_LINES = 12;
const NOT_CODE =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\/.*|(?<=[(,:]\s*)\/(?:[^/\\]|\\.)+\//g;

const indentOf = (line: string): number => line.search(/\S/);
const isChained = (line = ""): boolean => /^\s*\??\./.test(line);

/** The brackets that these lines close without opening, and those that they leave open. */
function unmatched(lines: readonly string[]): { closed: number; open: number } {
  let [closed, open] = [0, 0];
  for (const character of lines.map((line) => line.replace(NOT_CODE, "")).join("")) {
    if ("([{".includes(character)) open++;
    else if (!")]}".includes(character)) continue;
    else if (open > 0) open--;
    else closed++;
  }
  return { closed, open };
}

function statement(lines: readonly string[], at: number): [from: number, to: number] {
  let [from, to] = [at, at + 1];
  const brackets = () => unmatched(lines.slice(from, to));
  while (from > 0 && to - from < MAX_LINES && (isChained(lines[from]) || brackets().closed)) from--;
  while (to < lines.length && to - from <= MAX_LINES && (brackets().open || isChained(lines[to])))
    to++;
  return [from, to];
}

/** A YAML node goes on while its lines are indented further than its first. */
function node(lines: readonly string[], at: number): [from: number, to: number] {
  const indent = indentOf(lines[at] ?? "");
  const isInside = (line: string): boolean => line.trim() === "" || indentOf(line) > indent;
  let to = at + 1;
  while (to < lines.length && isInside(lines[to] ?? "")) to++;
  while (to > at + 1 && lines[to - 1]?.trim() === "") to--;
  return [at, to];
}

/** The whole step that has this line, without the indent that its lines share. */
export function stepLines(lines: readonly string[], at: number, isYaml: boolean): string[] {
  if (at >= lines.length) return [];
  const [from, to] = (isYaml ? node : statement)(lines, at);
  const shown = lines.slice(from, Math.min(to, from + MAX_LINES));
  const indent = Math.min(...shown.map(indentOf).filter((width) => width >= 0));
  const rest = to - from > MAX_LINES ? ["…"] : [];
  return [...shown.map((line) => line.slice(indent).trimEnd()), ...rest];
}
