import { setOf } from "./vocabulary.js";

export interface Value {
  start: number;
  text: string;
  quoted: boolean;
}

const QUOTED =
  /(?:(?:new )?(?:\[\]byte|Some|Secret(?:Str|String)?(?:::new|::from)?|String(?:::from)?|(?:aws|pulumi)\.String|Buffer\.from|bytes|sensitive|toSensitive|Field)\((?:default=)?)?(?:[bruf@$LN])?(?:"""\n?([^"]{0,4096})"""|\\+"((?:[^\n"\\]|\\+[^\n"\\])*)|"((?:[^"\\\n]|\\.?)*)|'((?:[^'\n]|''(?=.)|'(?<=\\')(?=\w))*)|`([^`\n]*)`|[“‘]([^\n”’“‘]*))/dy;
/** A bare value is judged by this much of it, so that a line of nothing but names stays cheap. */
const JUDGED = 256;
const WORD = new RegExp(
  String.raw`(?:[^\s"'\x60│┃║]|["'\x60]+(?=[^\s"'\x60,;)\]}>│┃║])){1,${JUDGED}}`,
  "y",
);
const REST_OF_WORD = /[^\s"'`│┃║]*/y;
/** Words up to a comment, a flag, another field, a shell's operator or a gap between columns. */
const MORE_WORDS =
  /(?: (?![#([<>|;│┃║\\/~$+*%?}{)=]|&&|--?[A-Za-z]|\.\/|[\w.-]{1,40}[=:])[^\s│┃║]{1,60}){1,30}/y;
const END_OF_FIELD = /\r?$|\r?\n| {2}|\t| ?[│┃║]| [#|]/y;

/** After `NAME=value`, one of these is the command that gets the variable. */
const PROGRAMS = setOf(`
  ansible aws az bash bun bundle cargo curl deno docker dotnet env exec flask gcloud gh ghostspec git go
  gradle helm java kubectl ls make mariadb mongosh mvn mysql mysqldump node npm npx pg_dump pg_restore
  php pip pnpm psql pytest python python3 rails rake redis-cli restic borg ruby sh ssh sshpass sudo
  terraform tsx uv vault wget yarn
`);

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The quoted text or the word at a place. A quote that is not closed runs to the line's end. */
export function readValue(text: string, at: number): Value | undefined {
  const quoted = matchAt(QUOTED, text, at);
  const [start, end] = quoted?.indices?.slice(1).find(Boolean) ?? [];
  if (start !== undefined) return { start, text: text.slice(start, end).trimEnd(), quoted: true };
  const word = matchAt(WORD, text, at)?.[0];
  return word === undefined ? undefined : { start: at, text: word, quoted: false };
}

/** The value to its true end, if `readValue` cut it short. */
export function whole(text: string, value: Value): string {
  if (value.quoted || value.text.length < JUDGED) return value.text;
  return value.text + (matchAt(REST_OF_WORD, text, value.start + value.text.length)?.[0] ?? "");
}

/** A bare value with the words that follow it, where they may be the rest of a passphrase. */
export function withMoreWords(text: string, { start, text: first }: Value): string {
  // Scripts from here on put no spaces between words.
  if (/[\u2e80-\uffff]|;$/.test(first)) return first;
  const more = matchAt(MORE_WORDS, text, start + first.length)?.[0] ?? "";
  const isCommand =
    PROGRAMS.has(more.split(" ")[1] ?? "") ||
    /^ --?[A-Za-z]/.test(text.substr(start + first.length + more.length, 4));
  return isCommand ? first : first + more;
}

export const endsField = (text: string, at: number): boolean => !!matchAt(END_OF_FIELD, text, at);

/** What precedes a place in its line, as far back as a rule ever looks. */
export function leadOf(text: string, at: number, most = 80): string {
  const lead = text.slice(Math.max(0, at - most), at);
  return lead.slice(lead.lastIndexOf("\n") + 1);
}

/** The first few characters after a place, enough for the next word. */
export const trailOf = (text: string, at: number): string => text.slice(at, at + 16);
