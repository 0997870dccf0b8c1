// Tells a hash from a secret of the same digits, by the words around it.
import { isHex } from "./randomness.js";

/** Lines that speak of these show hashes, ids and public keys. */
export const HASH_TALK =
  /commit|checksum|digest|integrity|fingerprint|\bsha-?\d|sum\b|\bmd5|hash|\bgit |docker (?:run|create|secret|ps)|public|\.pub\b|ssh-(?:rsa|ed)|\bh1:|revision|\bmerge|etag|\bblob/i;

const COMMIT = /^\W?(?:[\da-f]{40}|[\da-f]{7,12})(?:\.{2,3}[\da-f]{7,40})?\W{0,2}$/;
/** How a program introduces a credential, and a commit's subject does not. */
const HANDS_OVER =
  /(?:^\W*|\b(?:using|got|received|generated|issued|your|(?:logg|sign|connect|authenticat|start)(?:ed|ing)\b.{0,40} with) (?:\w+ ){0,2})[\w-]*$/i;
/** A report says what happened to a credential, where a commit's subject gives an order. */
const REPORTS =
  /(?:^\W*|[:\]] )(?:created|revoked|deleted|saved|stored|found|new|invalid|expired|unknown|bad|here(?: is|'s)|my) (?:\w+ ){0,3}[\w-]*$/i;
/** A log has a line's end or other fields after a hash, and no quote or rest of a sentence. */
const IN_SENTENCE =
  /^[\da-f]{40}(?:["'`]|[.!](?:\s|$)|,? (?:is|was|has|had|will|does|did|can|cannot|expire[sd]|for|to|and|which|as|when|not)\b)/;
const IN_COMMAND = /(?:^|\S ?)[$❯] |\b(?:config|set)\b.* \w+[._-][\w.-]*$/;
const CHECKSUM_OF = /(?:checksum|digest|hash|sha\d*)[/ ]$/i;

/** With nothing else to go by, forty hexadecimal digits are a commit's hash sooner than a secret. */
export const isFullCommit = (word: string): boolean => word.length === 40 && isHex(word);

/**
 * Whether a word is a commit's hash, when only blanks part it from the telling one that ends `lead`.
 * A log can put the hash after its subject, and a subject can end in any word.
 */
export function isCommitAfter(lead: string, word: string, following: string): boolean {
  if (!COMMIT.test(word)) return false;
  // Git confirms a commit with its branch and its hash in brackets.
  if (lead.startsWith("[") && word.endsWith("]")) return true;
  if (IN_SENTENCE.test(word + following) || (isFullCommit(word) && REPORTS.test(lead)))
    return false;
  return !HANDS_OVER.test(lead) && !IN_COMMAND.test(lead);
}

/** As in the annotation `checksum/secret: …`. */
export const isChecksumAfter = (lead: string, word: string): boolean =>
  CHECKSUM_OF.test(lead) && /^[\da-f]{32,}$/.test(word);
