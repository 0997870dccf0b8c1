import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Emulator, GHOSTTY_VERSION } from "../emulator/index.js";
import { childEnvironment } from "./index.js";

const file = (path: string) => readFileSync(new URL(`../../terminfo/${path}`, import.meta.url));
const env = childEnvironment(process.env, {});

const declared = `${file("xterm-ghostty.terminfo")}`
  .split(/\r?\n/)
  .filter((line) => line.startsWith("\t") && !line.includes("use="))
  .flatMap((line) => line.trim().slice(0, -1).split(", "));
const added = declared.filter((capability) => !capability.endsWith("@"));
const nameOf = (capability: string) => capability.replace(/[=#@].*/, "");

/** What ncurses makes of a capability in the compiled entry. */
function tput(...args: (string | number)[]): string {
  return execFileSync("tput", args.map(String), { env, encoding: "utf8", stdio: "pipe" });
}

function after(output: string): Emulator {
  const emulator = new Emulator();
  onTestFinished(() => emulator.close());
  emulator.write(output);
  return emulator;
}

const cellAfter = (output: string) => after(`${output}x`).screen.cell(0, 0);
const focusReport = (focused: boolean) => `${Buffer.from(after(tput("fe")).encodeFocus(focused))}`;

/** Keyed by the capabilities that each one exercises. */
const CHECKS: Record<string, () => void> = {
  "Tc setrgbf setrgbb"() {
    const cell = cellAfter(tput("setrgbf", 1, 2, 3) + tput("setrgbb", 250, 251, 252));
    expect([cell.foreground?.hex, cell.background?.hex]).toEqual(["#010203", "#fafbfc"]);
  },
  "Su Smulx"() {
    const styles = [0, 1, 2, 3, 4, 5];
    expect(styles.map((n) => cellAfter(`\x1b[4m${tput("Smulx", n)}`).underline)).toEqual(styles);
  },
  Setulc() {
    expect(cellAfter(`\x1b[4m${tput("Setulc", 0x12abef)}`).underlineColor?.hex).toBe("#12abef");
  },
  "Smol Rmol"() {
    expect(cellAfter(tput("Smol")).overline).toBe(true);
    expect(cellAfter(tput("Smol") + tput("Rmol")).overline).toBe(false);
  },
  Sync() {
    expect(after(tput("Sync", 1)).mode(2026)).toBe(true);
    expect(after(tput("Sync", 1) + tput("Sync", 2)).mode(2026)).toBe(false);
  },
  "fe fd kxIN kxOUT"() {
    expect([focusReport(true), focusReport(false)]).toEqual([tput("kxIN"), tput("kxOUT")]);
    expect(after(tput("fe") + tput("fd")).encodeFocus(true)).toHaveLength(0);
  },
  Se() {
    expect(after(tput("Ss", 6) + tput("Se")).cursorStyle).toEqual({
      shape: "block",
      blinking: true,
    });
  },
  fullkbd() {
    expect(tput("fullkbd")).toBe("");
    expect(`${Buffer.from(after("\x1b[>1u").encodeKey("Escape"))}`).toBe("\x1b[27u");
  },
  "Enmg Dsmg Cmg Clmg"() {
    const narrow = tput("Enmg") + tput("Cmg", 0, 1);
    const firstLine = (output: string) => after(`${output}abc`).screen.line(0);
    expect([narrow, narrow + tput("Clmg"), narrow + tput("Dsmg")].map(firstLine)).toEqual([
      "ab",
      "abc",
      "abc",
    ]);
  },
  "RV XR"() {
    let replies = "";
    using emulator = new Emulator({
      onReply: (bytes) => {
        replies += Buffer.from(bytes);
      },
    });
    emulator.write(tput("RV") + tput("XR"));
    expect(replies).toBe(`\x1b[>1;10;0c\x1bP>|ghostty ${GHOSTTY_VERSION}\x1b\\`);
  },
  "hs tsl fsl dsl"() {
    const emulator = after(`${tput("tsl")}a title${tput("fsl")}text`);
    expect([emulator.title, emulator.screen.line(0)]).toEqual(["a title", "text"]);
    emulator.write(tput("dsl"));
    expect(emulator.title).toBe("");
  },
};

test.each(Object.entries(CHECKS))("Ghostty does what %s promise", (_, check) => check());

test("every added capability has a check", () => {
  const checked = [...Object.keys(CHECKS).flatMap((names) => names.split(" ")), "pairs"];
  expect(added.map(nameOf).sort()).toEqual(checked.sort());
});

test("the compiled entry agrees with its source", () => {
  const listing = execFileSync("infocmp", ["-x", "-1", "xterm-ghostty"], { env, encoding: "utf8" });
  const compiled = listing.split("\n").map((line) =>
    line
      .trim()
      .slice(0, -1)
      .replace(/#0x\w+/, (number) => `#${Number(number.slice(1))}`)
      .replace("^G", "\\007"),
  );
  const names = new Set(declared.map(nameOf));
  const ours = compiled.filter((entry) => names.has(nameOf(entry)) && !entry.endsWith("@"));
  expect(ours.sort()).toEqual([...added].sort());
  const digest = createHash("sha256").update(
    `${file("xterm-ghostty.terminfo")}`.replaceAll("\r", ""),
  );
  expect(`${file("source.sha256")}`.trim(), "run `npm run terminfo`").toBe(digest.digest("hex"));
});

test("both layouts hold one entry, in the format and size that term(5) gives as legacy", () => {
  const entry = file("x/xterm-ghostty");
  expect(file("78/xterm-ghostty").equals(entry)).toBe(true);
  expect(entry.readUInt16LE(0)).toBe(0o432);
  expect(entry.length).toBeLessThanOrEqual(4096);
});

test("the version in the environment is the one that the emulator reports", () => {
  expect(env.TERM_PROGRAM_VERSION).toBe(GHOSTTY_VERSION);
});
