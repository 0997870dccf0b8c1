/** For each letter from a to z, the letters that commonly follow it in English and in code. */
const FOLLOWERS = [
  "bcdgiklmnprstuvwy aeiloruy acehiklortu adeiorsu acdefglmnpqrstvwxy aefilortu aehinorsu",
  "aeiot abcdefglmnoprstvz aeosu aeis adeilostuy abeimopu acdefgikostuv bcdfgiklmnoprstuvw",
  "aehiloprtu u acdegikmnorstuvy acehiopstuy aehiloprstuy abcdegilmnprst aei aehinor pt ops e",
]
  .join(" ")
  .split(" ");

const COMMON_PAIRS = new Uint8Array(26 * 26);
for (const [first, letters] of FOLLOWERS.entries()) {
  for (const letter of letters) COMMON_PAIRS[first * 26 + letter.charCodeAt(0) - 97] = 1;
}

/** Random letters and digits score about 0.8, and words and identifiers about 0.15. */
const RANDOM_SHARE = 0.45;
const SAMPLE = 200;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const letterOf = (code: number): number => (code < 128 ? (code | 32) - 97 : -1);
const isLetter = (code: number): boolean => letterOf(code) >= 0 && letterOf(code) < 26;

/** Hexadecimal digits, perhaps in groups as in a UUID. Hashes look like this, and so do many keys. */
export const isHex = (text: string): boolean =>
  /^(?:0x|\d\d?-)?[\da-f]{4}[\da-f-]*$/i.test(text) && /[a-f]/i.test(text) && /\d/.test(text);

/** Whether a machine made this up: too many of its neighbouring characters never meet in words. */
export function looksRandom(text: string, shortest: number): boolean {
  if (text.length < shortest) return false;
  if (isHex(text)) return true;
  let [pairs, odd] = [0, 0];
  for (let at = 1; at < Math.min(text.length, SAMPLE); at++) {
    const [before, after] = [text.charCodeAt(at - 1), text.charCodeAt(at)];
    if (isLetter(before) && isLetter(after)) {
      pairs++;
      if (before > 96 && after < 96) odd++;
      else if (!COMMON_PAIRS[letterOf(before) * 26 + letterOf(after)]) odd++;
    } else if (isDigit(before) ? isLetter(after) : isLetter(before) && isDigit(after)) {
      pairs++;
      odd++;
    } else if (isDigit(before) && isDigit(after)) pairs += 0.5;
  }
  return pairs >= shortest / 2 && odd >= pairs * RANDOM_SHARE;
}
