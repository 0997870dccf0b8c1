/** A whole number below the limit. */
export type Random = (below: number) => number;

export function seededRandom(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random(items.length)] as Item;
}

const NUMBERS = "0 1 2 -1 0.5 255 256 501 1001 65535 65536 99999 4294967296 1e21 1e999".split(" ");
const VALUES = [
  "null",
  "true",
  "[]",
  "{}",
  '""',
  '"__proto__"',
  '"\\u001b"',
  '"\\ud800"',
  "[[]]",
  "*a",
  "&a",
];
const MAX_BYTES = 64 * 1024;

function replaceOne(random: Random, text: string, pattern: RegExp, choices: string[]): string {
  const match = pick(random, [...text.matchAll(pattern)]);
  if (!match) return text;
  return (
    text.slice(0, match.index) + pick(random, choices) + text.slice(match.index + match[0].length)
  );
}

function mutateOnce(random: Random, text: string, donors: readonly Buffer[]): string {
  const at = random(text.length + 1);
  const end = at + 1 + random(16);
  const [before, piece, rest] = [text.slice(0, at), text.slice(at, end), text.slice(end)];
  const donor = pick(random, donors);
  const from = random(donor.length);
  return pick(random, [
    () => before + String.fromCharCode(random(256)) + text.slice(at + 1),
    () => before + rest,
    () => before + piece.repeat(pick(random, [2, 3, 50, 3000])) + rest,
    () => before + donor.toString("latin1", from, from + 1 + random(60)) + piece + rest,
    () => (random(4) === 0 ? before : text),
    () => replaceOne(random, text, /\d+/g, NUMBERS),
    () => replaceOne(random, text, /\d+/g, NUMBERS),
    () => replaceOne(random, text, /"[^"\n]*"|\d+|true|false|\[[^[\]]*\]/g, VALUES),
  ])();
}

/** Flips, cuts, repeats and splices bytes, and swaps numbers and values for awkward ones. */
export function mutate(random: Random, input: Buffer, donors: readonly Buffer[]): Buffer {
  let text = input.toString("latin1");
  for (let count = 1 + random(4); count > 0; count--) {
    text = mutateOnce(random, text, donors).slice(0, MAX_BYTES);
  }
  return Buffer.from(text, "latin1");
}
