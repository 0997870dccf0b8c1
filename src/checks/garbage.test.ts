import { expect, test } from "vitest";
import { judged, press } from "./output/output.support.js";

const options = { checks: { garbage: true } };

test.each([
  ["not valid UTF-8", Buffer.from("caf\xe9 au lait", "latin1")],
  ["not valid UTF-8", Buffer.concat([Buffer.from("日本").subarray(0, 4), Buffer.from("\x1b[m")])],
  ["not valid UTF-8", `${"👍".slice(0, 1)}\r\x1b[Kpainted over`],
  ["wide character", "日本語\x1b[4G│"],
  ["a reply", "$ 11;rgb:2828/2c2c/3434"],
  ["a reply", "^[]11;rgb:2828/2c2c/3434^[\\"],
  ["a reply", "$ ;1R"],
  ["a reply", "$ 62;22;52c"],
  ["a reply", "$ 2026;2$y"],
  ["a reply", "$ 35;12;4M35;13;4M"],
  ["a reply", [..."1;rgb:28/"].map((key, at) => `\x1b[2;${at + 1}H${key}`).join("")],
  ["an escape sequence", "[31mred[0m"],
  ["an escape sequence", "ESC[1mbold"],
  ["an escape sequence", "Name: ^[[A"],
  ["an escape sequence", "38;5;196mred"],
  ["an escape sequence", `[?25l${"\n".repeat(20)}`],
])("%s: %j", async (what, output) => {
  const problems = await judged(options, press("a"), output);
  expect(problems).toMatchObject([
    { check: "garbage", message: expect.stringContaining(what), input: 'press("a")' },
  ]);
  expect(problems[0].marks).not.toEqual([]);
});

test.each([
  "\x1b[31m日本語 👨‍👩‍👧 café\x1b[m\x1b]11;?\x07\x1b[6n",
  "日本語\x1b[3G │",
  "日本語\x1b[4G│\rabcdef",
  "$ printf '\\033[1;31mred\\e[0m'",
  "rate(errors[30m]) [1m ago] a[0] 12;30 1;2;3",
  "for(i=0;i<n;i++) rgb(1,2,3) 10;5Rooms",
])("%j is no garbage", async (output) => {
  expect(await judged(options, output)).toEqual([]);
});
