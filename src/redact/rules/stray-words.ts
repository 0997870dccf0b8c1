// Judges a word that no format ties to a name, by its looks alone.
import { isHex, looksRandom } from "./randomness.js";
import { isSecretValue, standsForNoSecret } from "./values.js";

const FILE_OR_HOST = /^\/?(?:[a-z_.-]{3,}\d?\/){2}|\.[a-z]{2,4}(?:$|[/:])|:\/\/|^\/\//;
const HASH_OR_ID = /@sha\d+:|^(?:sha\d+|h1|md5)[-:]|^(?:req|msg|toolu|call|run|cus|pk|id)_/i;
/** A name with a hash or a date at its end, such as a pod's or a build's. */
const NUMBERED_NAME = /^[a-z][a-z_-]{3,}[:/@_-][\da-f]+$|^(?:[a-z]{2,}[-_./:]){2}[a-z\d._:/-]+$/;

export function isRandomWord(word: string): boolean {
  if (!looksRandom(word, 16) || standsForNoSecret(word)) return false;
  if (isHex(word)) return word.length >= 20;
  if (FILE_OR_HOST.test(word) || HASH_OR_ID.test(word) || NUMBERED_NAME.test(word)) return false;
  return word.split(/[_.:/-]/).some((part) => part.length >= 10 || /\d.*[a-z].*\d/i.test(part));
}

/** Random in a way that hashes and ids seldom are: long, and in both cases or in base32's capitals. */
export const isKeyLike = (word: string): boolean =>
  /^[\w+/.~-]{20,}=*$/.test(word) &&
  !isHex(word) &&
  isRandomWord(word) &&
  word
    .split(/[_.-]/)
    .some((part) => /[A-Z]/.test(part) && looksRandom(part, /[a-z]/.test(part) ? 12 : 32));

/** Shorter than a key, as a generator of passwords prints one. */
export const isGeneratedWord = (word: string): boolean =>
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d]{12,}$/.test(word) &&
  !isHex(word) &&
  looksRandom(word, 12);

/** Spelt as people make up passwords, and as they do not name anything else. */
export function isChosenWord(word: string): boolean {
  if (word.length < 8 || word.length > 64 || !/\d/.test(word) || isHex(word)) return false;
  if (/[=[\]{}<>|\\`"',;:]|^\W|^[A-Z\d_-]+$/.test(word) || FILE_OR_HOST.test(word)) return false;
  if (!isSecretValue("password", "loose", word)) return false;
  if (/[A-Za-z][!@#$%^&*+?]+[A-Za-z\d]|\d[!@#$%^&*+?]/.test(word))
    return /[A-Za-z]{3}/.test(word) && !/@\d+\.|^[a-z-]+@\d\d?$/.test(word);
  if (
    /(?:sha|md|aes|rsa|utf|base|pkcs|x|int|ed|v|win|rfc|iso|p)-?(?:8|11|12|16|32|64|\d{3,5})/i.test(
      word,
    ) &&
    !looksRandom(word, 12)
  )
    return false;
  return (
    /^[A-Za-z][a-z]{2,}(?:[().]?[A-Z][a-z]+\)?|-[A-Z][a-z]+-)?\d{2,}[a-z]*$/.test(word) ||
    (/^[A-Za-z\d]+$/.test(word) && looksRandom(word, 10))
  );
}
