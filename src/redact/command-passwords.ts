import { patternRule, type Rule } from "./find.js";

/** A program, and its flag up to the password. These flags mean other things to other programs. */
const FLAGS: [program: string, flag: string][] = [
  [
    "curl",
    String.raw`(?:-[A-Za-z]{0,8}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"'[-][^\s:"']{0,100}:`,
  ],
  // Digits around a colon are a container's ports.
  ["(?:mysql|mariadb)[a-z-]{0,10}", String.raw`-p(?!\d+:\d)["']?`],
];

/** The rest of one command, over continued lines. */
const BETWEEN = String.raw`(?:[^\n|;]|(?<=\\\r?)\n){0,1000}?(?<=\s)`;
/** After an opening quote it may hold spaces. A variable or a placeholder is no password. */
const PASSWORD = String.raw`(?![$<{*"'])(?<secret>(?<=(?:\s|=|-[pu])["'][^\s"']{0,101})[^\n"']+|[^\s"']+)`;

export const COMMAND_PASSWORD_RULES: readonly Rule[] = [
  ...FLAGS.map(([program, flag]) => `${program} ${BETWEEN}${flag}`),
  // A later -p is the port of the ssh that it runs.
  `sshpass (?:-v )?-p ?["']?(?! )`,
].map((start) => patternRule(new RegExp(start + PASSWORD), "password", "secret"));
