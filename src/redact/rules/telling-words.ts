import { HASH_TALK } from "./hashes.js";
import { ABOUT } from "./names.js";
import { wordsOf } from "./vocabulary.js";

/** Words that make a suspicious value near them a secret. */
export const TELLING =
  /token(?!i[sz])|secret|passw(?:or)?d|passphrase|cred(?:ential|s\b)|bearer|(?:api|access|private|auth|license|master|signing|encryption|recovery|unseal|account|admin|activation|your|new|generated)[ _.-]?key|(?:recovery|backup|authorization|verification|access) code|\.key\b|_(?:key|pass|pwd?)\b|\bo?auth(?:entica\w+)?(?![a-z])|\blog(?:ged | )?in\b|\bsign[ -]in\b|\bgen(?:key|psk)\b|\bkey[:-]?gen(?:erate)?\b(?<!ssh-keygen)|\bopenssl rand\b|\bpass show\b|\bop read\b|\bpwgen\b/i;
/** Of those, the ones that speak of something that a person may have chosen. */
export const TELLING_OF_PASSWORD = /pass|pw|secret|cred|auth|log(?:ged | )?in|sign[ -]in/i;

/** Whether the words before a value call it a hash, an id or something else that is no secret. */
export const namesOther = (lead: string): boolean =>
  HASH_TALK.test(lead) || ABOUT.has(wordsOf(lead).at(-1) ?? "");

/** Whether the text between a telling word and a value gives the value a name of its own. */
export const renames = (between: string): boolean =>
  namesOther(between) || /[,;{] ?["']?[\w-]+["']? ?[=:]["' ]*$/.test(between);
