import { homedir, hostname, tmpdir, userInfo } from "node:os";
import { unlessThrown } from "../files/unless.js";
import { escapeRegExp } from "../model/index.js";
import { newestPid } from "../pty/procfs.js";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*";
const DAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? +)?";

/** Text that is likely to differ in another run, or on another machine. */
const SHAPES = {
  date: String.raw`\b\d{4}[-/]\d\d[-/]\d\d(?:T\S*)?|\b\d\d?[/.]\d\d?[/.]\d{2,4}\b|\b${DAY}(?:${MONTH} +\d\d?|\d\d? +${MONTH})\b(?:,? +\d{4}\b)?`,
  clock: String.raw`\b\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm]\b)?(?: [A-Z]{3,4}\b| [-+]\d{4})?(?: \d{4}\b)?`,
  duration: String.raw`(?:\b\d+(?:[.,]\d+)? ?(?:[nµμum]?s|secs?|seconds?|milliseconds?|m|mins?|minutes?|h|hours?|days?|weeks?|months?|years?)(?![A-Za-z]))+|\b(?:\d+[hm])+[\d.]+s\b|\bjust now\b`,
  rate: String.raw`\b\d+(?:[.,]\d+)? ?(?:%|[A-Za-z]{0,5}/s\b)`,
  pid: String.raw`(?<=\b(?:[Pp]id|PID|[Pp]rocess|[Pp]ort)\W{1,3})\d+|(?<=(?:localhost|\d\.\d+|\]):)\d{4,5}`,
  id: String.raw`\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b|\b0x[\da-fA-F]{6,}|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}\b|(?<=\b(?:index|commit) )[\da-f.]{7,}|\b(?=[A-Za-z]*\d)(?=[\dA-Z]*[a-z])(?=[\da-z]*[A-Z])[A-Za-z\d]{8,}\b`,
  epoch: String.raw`\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b`,
  random: String.raw`\b0\.\d{8,}`,
  version: String.raw`\bv?\d+\.\d+\.\d+[\w.+-]*`,
  temporary: String.raw`(?:/private)?/(?:tmp|var/folders|var/tmp|dev/pts|run/user)/\S*|\btmp\.\w+`,
  spinner: "[\u2800-\u28ff◐◓◑◒◴◷◶◵◜◠◝◞◡◟✢✳✶✻✽]|^ *[-\\\\|/] | [-\\\\|/]$",
  masked: String.raw`\[REDACTED[^\]]*\]\**|[*•▪●]{2,}`,
};

/** Where pids are not handed out in sight of us, the next ones are likely within this. */
const PID_RANGE = 2000;

function userName(): string[] {
  return unlessThrown(() => [userInfo().username]) ?? [];
}

export class Volatile {
  readonly #expression: RegExp;
  readonly #pids: [number, number];

  /** `places` are the session's own directories. */
  constructor(pid: number, places: string[]) {
    const paths = [...places, tmpdir(), homedir()].filter((path) => path.length > 1);
    const names = [hostname(), hostname().split(".")[0] ?? "", ...userName()].filter(Boolean);
    const own = [
      ...paths.map((path) => `${escapeRegExp(path)}\\S*`),
      ...names.map((name) => `\\b${escapeRegExp(name)}\\b`),
    ];
    this.#expression = new RegExp([...own, ...Object.values(SHAPES)].join("|"), "g");
    this.#pids = [pid, newestPid() >= pid ? newestPid() : pid + PID_RANGE];
  }

  /** The stretches of a line that should be the same in every run. */
  steadyParts(line: string): string[] {
    const [first, last] = this.#pids;
    const isPid = (digits: string): boolean =>
      (Number(digits) >= first && Number(digits) <= last) || Number(digits) === process.pid;
    return line
      .replace(this.#expression, "\n")
      .replace(/\b\d{3,7}\b/g, (digits) => (isPid(digits) ? "\n" : digits))
      .split("\n");
  }

  isSteady(text: string): boolean {
    return text.split("\n").every((line) => this.steadyParts(line).length === 1);
  }
}
