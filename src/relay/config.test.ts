// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config's own syntax
import { chownSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { loadConfig } from "./config.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function read(content, warn = () => {}) {
  const directory = scratchDirectory({ ".ghostspec.yml": content });
  const { scenes, terminal, channels } = await loadConfig(undefined, directory);
  return JSON.parse(
    JSON.stringify({ scenes, terminal, channels: channels(warn) }).replaceAll(directory, "."),
  );
}

const SAMPLE = `channels:
  - dump
  - name: socket
    path: \${WHERE}/\${UNSET:a:b}
scenes:
  - type: shell
    prompt: "^\\\\$"
terminal:
  cols: \${UNSET:100}
`;

test.each([
  ["clean", SAMPLE],
  ["with a BOM, CRLF and blank lines", `\ufeff\r\n${SAMPLE.replaceAll("\n", "\r\n\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
])("a file %s, whose variables stay text", async (_, content) => {
  vi.stubEnv("WHERE", "x: [y");
  expect(await read(content)).toEqual({
    channels: [
      { name: "dump", dir: "./.ghostspec/dumps" },
      { name: "socket", path: "./x: [y/a:b" },
    ],
    scenes: [{ type: "shell", prompt: "^\\$" }],
    terminal: { cols: 100 },
  });
});

test("the nearest file wins, ours before haruna's, and may be empty", async () => {
  const root = scratchDirectory({
    ".ghostspec.yml": "terminal: { rows: 1 }",
    ".haruna.yml": "terminal: { rows: 2 }",
    "a/.haruna.yml": "terminal: { rows: 3 }",
    "b/.ghostspec.yml": "# nothing\n",
  });
  const configs = await Promise.all(
    ["c/d", "a/d", "b"].map((from) => loadConfig(undefined, join(root, from))),
  );
  expect(configs.map(({ terminal }) => terminal.rows)).toEqual([1, 3, undefined]);
  expect(configs[1].directory).toBe(join(root, "a"));
});

test("an unknown channel is a warning", async () => {
  const warn = vi.fn();
  expect((await read("channels: [soket, dump]", warn)).channels).toHaveLength(1);
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/yml:1:12: .*"soket".*Did you mean "socket"/)],
  ]);
});

test("the web channel takes its settings, and warns of those that it lacks", async () => {
  const warn = vi.fn();
  const settings = 'port: "${UNSET:7800}", readOnly: true, host: 0.0.0.0, waitForClient: true';
  const { channels } = await read(`channels: [web, { name: web, ${settings} }]`, warn);
  expect(channels).toEqual([{ name: "web" }, { name: "web", port: 7800, readOnly: true }]);
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringMatching(/yml:1:\d+: .*127.0.0.1 only/),
    expect.stringMatching(/yml:1:\d+: .*"waitForClient"/),
  ]);
});

test.each([
  ["channels: [{ name: web, port: 65536 }]", /yml:1:31: port must be a whole number from 0/],
  ["channels: [{ name: web, readOnly: yes }]", /yml:1:35: readOnly must be true or false/],
  ["channels: [{ name: web, readonly: true }]", /Did you mean "readOnly"/],
  ["\nchanels: []", /yml:2:1: .*Did you mean "channels"/],
  ["- dump", /yml:1:1: the config must be a map/],
  ["channels: dump", /yml:1:11: channels must be a list/],
  ["channels:\n  - name: dump\n    pth: a", /yml:3:5: .*Did you mean "path"/],
  ["channels:\n  - { name: dump, dir: a, path: b }", /yml:2:5: give either/],
  ["channels:\n  - name: dump\n    dir: ${UNSET}/a", /yml:3:10: UNSET is not set/],
  ["terminal:\n  cols: 1", /yml:2:9: cols must be a whole number from 2/],
  ["terminal:\n  debounce: 5", /yml:2:13: .*"debounceMs"/],
  ["scenes:\n  - !pager", /yml:2:5: .*in quotes/],
  ["scenes:\n  - type: shell\n    prompt: (", /yml:2:5: prompt of the shell scene/],
  ["scenes: &a [*a]", /yml:1:\d+: /],
  ["scenes: [", /yml:1:\d+: /],
  [
    `scenes: [{ a: &a [${"1,".repeat(9)}], b: &b [${"*a,".repeat(20)}], c: [${"*b,".repeat(20)}] }]`,
    /limited to 1000 values/,
  ],
  ["#".repeat(300_000), /256 KiB/],
])("bad config %# names its place and cause", (content, reason) =>
  expect(read(content)).rejects.toThrow(reason),
);

test("another user's config is refused unless it is named", async () => {
  const directory = scratchDirectory({ ".ghostspec.yml": "terminal: { rows: 5 }" });
  const path = join(directory, ".ghostspec.yml");
  if (process.getuid() === 0) chownSync(path, 4242, 4242);
  else vi.spyOn(process, "getuid").mockReturnValue(4242);
  await expect(loadConfig(undefined, directory)).rejects.toThrow(
    /\.ghostspec\.yml: refused.*another user/,
  );
  expect((await loadConfig(path)).terminal).toEqual({ rows: 5 });
});
