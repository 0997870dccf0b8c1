import type { Find } from "../find.js";
import { findOf, standsForNoSecret } from "./values.js";
import { wordsOf } from "./vocabulary.js";

const MOST_LINES = 24;
/** A prompt, perhaps a way into another user or machine, and a command that prints one file. */
const PRINTS =
  /[$#%>❯] (?:[^\n|;&]{0,120} )?(?:cat|bat|head|tail|less|more|type|Get-Content)(?: -{1,2}[\w=-]+(?: \d+)?){0,3} ["']?([^\s"'|;&<>]{1,200})["']?(?: ?(?:;|&&) ?echo)? *\r?$/gm;
const TELLING_WORD =
  /^(?:\w*(?:password|passwd|passphrase|secret|token|cookie|authkey|apikey|keyfile)s?|jwt|mnemonic|pass|pw|pwd|psk|pin|keys?|keypair|seed|creds?|credentials?|pepper)$/;
/** Public halves, lists of users, and text about secrets. */
const NO_SECRET =
  /\.(?:pub|crt|[cm]?[jt]sx?|py|rb|go|rs|java|c|h|sh|md|rst|html|log|example|sample|lock|sha\d*)$|\/etc\/passwd$|public|known_hosts|authorized_keys/i;
/** Output with no line break of its own is followed by the next prompt. */
const VALUE = /^([^\s│┃]{4,}?)(?:@[\w.-]+:\S*[$#%](?: .*)?|[$#%] .*|%)?$/;

const PASSPHRASE = /^[A-Za-z]+(?: [A-Za-z\d]+){1,23}$/;

function isTelling(path: string): boolean {
  if (NO_SECRET.test(path)) return false;
  const [name = "", folder = ""] = path.split(/[/\\]/).reverse();
  return (
    /^\.?(?:secret|key|token|password|credential)s?$/.test(folder) ||
    wordsOf(name).some((word) => TELLING_WORD.test(word))
  );
}

/** Whether a line is a command that prints a file with a telling name. */
export const printsSecretFile = (line: string): boolean =>
  [...line.matchAll(PRINTS)].some(([, path = ""]) => isTelling(path));

/** A passphrase, or the lines of one word, after such a command, as `cat .erlang.cookie` gives. */
export function* findPrintedFiles(text: string): Iterable<Find> {
  for (const { index, 0: command, 1: path = "" } of text.matchAll(PRINTS)) {
    if (!isTelling(path)) continue;
    let at = text.indexOf("\n", index + command.length) + 1;
    for (let count = 0; at > 0 && count < MOST_LINES; count++) {
      const end = text.indexOf("\n", at) + 1;
      const line = text.slice(at, end || text.length).trimEnd();
      const value = (count === 0 && PASSPHRASE.exec(line)?.[0]) || VALUE.exec(line)?.[1];
      // A file of fields is for the rules that know names, and a bare prompt is no value.
      if (
        !value ||
        /^[\w.-]+=[^=]|^[[{<](?!\d)|^-----|[:$#%>]$/.test(value) ||
        standsForNoSecret(value)
      )
        break;
      yield findOf(at, value);
      if (value !== line) break;
      at = end;
    }
  }
}
