// Output in the style of real tools, with holes for generated secrets. `«kind»` is a secret of
// that kind, and `«a:text»` one that is spelt out, with holes such as `{hex32}` for random parts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { noise } from "./secrets.support.js";

const DIGITS = "0123456789";
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const ALPHABETS = {
  hex: `${DIGITS}abcdef`,
  HEX: `${DIGITS}ABCDEF`,
  digits: DIGITS,
  lower: LOWER + DIGITS,
  upper: UPPER + DIGITS,
  letters: LOWER + UPPER,
  mixed: LOWER + UPPER + DIGITS,
  url: `${LOWER + UPPER + DIGITS}-_`,
  base: `${LOWER + UPPER + DIGITS}+/`,
};
const WORDS = `maple otter violet harbor pencil thunder walnut meadow copper falcon ginger lantern
  marble nectar orchid pepper quartz ribbon saddle tundra velvet willow yonder zephyr`.split(/\s+/);

const capital = (word) => word[0].toUpperCase() + word.slice(1);

function makers(seed) {
  const word = (n) => WORDS[noise(1, `${seed}.${n}`, LOWER.slice(0, 24)).charCodeAt(0) - 97];
  const number = noise(2, seed, DIGITS);
  const hex = noise(32, seed, ALPHABETS.hex);
  const passwords = [
    `${capital(word(1))}.${capital(word(2))}!20${number}`,
    `${capital(word(1))}(${capital(word(2))})${number}z`,
    `${word(1)}${number}${word(2)}`,
    `${capital(word(1))}#${number}_${word(2)}`,
    `${capital(word(1))}-${capital(word(2))}-${number}`,
    `${capital(word(1))}@20${number}`,
    `${noise(5, seed)}${noise(1, seed, "!#%^*+?")}${noise(4, `${seed}b`)}7${noise(1, `${seed}c`, "!@$&")}${noise(5, `${seed}d`)}`,
    `${noise(13, seed)}4k`,
  ];
  const password = passwords[noise(1, `${seed}p`, DIGITS.slice(0, 8))];
  return {
    password,
    word: word(1) + word(2),
    phrase: [1, 2, 3, 4].map(word).join(" "),
    key: noise(32, seed),
    hex,
    uuid: hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
    base64: Buffer.from(noise(32, seed, ALPHABETS.url), "latin1")
      .map((byte, at) => byte * (at + 3))
      .toString("base64"),
    encoded: btoa(password),
  };
}

function secretOf(hole, seed) {
  if (!hole.startsWith("a:")) return makers(seed)[hole] ?? assertKnown(hole);
  const spelt = hole
    .slice(2)
    .replace(/\{([a-zA-Z]+)(\d+)\}/g, (_, alphabet, length, at) =>
      noise(Number(length), `${seed}.${at}`, ALPHABETS[alphabet] ?? assertKnown(alphabet)),
    );
  return spelt.replace(/\{base64 (.*)\}/s, (_, text) => btoa(text.replaceAll("\\n", "\n")));
}

function assertKnown(name) {
  throw new Error(`No kind of secret is called ${name}`);
}

function filled(template, seed) {
  const secrets = [];
  const text = template.replace(/«([^»]+)»/g, (_, hole) => {
    secrets.push(secretOf(hole, `${seed}.${secrets.length}`));
    return secrets.at(-1);
  });
  return { text, secrets };
}

const read = (file) =>
  readFileSync(join(import.meta.dirname, "../../fixtures/redaction", file), "utf8");

/** Texts with no secret, one a line, where ⏎ is a line break. Their holes are hashes and ids. */
export function harmlessTexts(seed = 0) {
  const lines = read("harmless.txt").trimEnd().split("\n");
  return lines.map((line, index) => filled(line.replaceAll("⏎", "\n"), `${seed}.${index}`).text);
}

/** The contexts in fixtures/redaction, each under a line `=== its name`. */
export function contexts(seed = 0, file = "contexts.txt") {
  const [, ...parts] = read(file).split(/^=== (.*)\n/m);
  return parts.flatMap((name, index) =>
    index % 2 === 1 ? [] : { name, ...filled(parts[index + 1].trimEnd(), `${seed}.${name}`) },
  );
}
