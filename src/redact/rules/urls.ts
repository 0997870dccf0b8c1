import { type Find, patternRule, type Rule } from "../find.js";
import { looksRandom } from "./randomness.js";
import { findOf, isSecretValue, looksLikePassword } from "./values.js";

/** From the slashes to the end of the word, or to the next URL in it. */
const AUTHORITY =
  /([a-z\d]{0,12}):(?:\\?\/){2}((?:(?!:\/\/|["'][,;)}\]>]|[?&]\w{2,20}=[^@]{0,80}$)\S){1,2048})/dgi;
const HOST = /^(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+|localhost)(?:$|[/?,"'])/;

/** People leave `@`, `/` and `#` unescaped, so it ends at the first `@` before a host, or the last. */
function endOfUser(rest: string): number {
  const signs = [...rest.matchAll(/@(?=[\w[$/{<])/g)].map(({ index }) => index);
  return signs.find((at) => HOST.test(rest.slice(at + 1, at + 260))) ?? signs.at(-1) ?? -1;
}

function* findUserInfo(text: string): Iterable<Find> {
  if (!text.includes("@")) return;
  for (const { 1: scheme = "", 2: rest = "", indices } of text.matchAll(AUTHORITY)) {
    const start = indices?.[2]?.[0] ?? 0;
    const info = rest.slice(0, Math.max(0, endOfUser(rest)));
    const [user = ""] = info.split(":", 1);
    if (/[/?#[]/.test(user)) continue;
    const password = info.slice(user.length + 1);
    const isPort = /^(?:\d{1,5}|\$\{?\w+\}?|port)(?:[/?#,]|\\\/)/i.test(password);
    if (isPort && (/^(?:http|ws|git|ssh|docker|oci)/i.test(scheme) || /[?=]/.test(password)))
      continue;
    if (looksRandom(user, 20) && !looksLikePassword(password))
      yield findOf(start, user, "password");
    else if (
      !/^(?:pass(?:w(?:or)?d)?|pwd?|token)\]?$/.test(password) &&
      isSecretValue("password", "exact", password)
    ) {
      yield findOf(start + user.length + 1, password, "password");
    }
  }
}

/** Connection strings with no scheme: a proxy's, Go's, Oracle's, and the lines of a `.pgpass` file. */
const BARE = [
  /proxy["']?(?:=| |: )["']?[\w.\\-]{1,60}:(?!\/\/)(?<secret>\S{1,100})@[\w-]/i,
  /(?<![\w:/.-])[\w.-]{1,60}:(?!\/\/)(?<secret>\S{1,100}?)@(?:(?:tcp|unix)\(|[a-z\d.-]{1,100}:\d{2,5}\b)/,
  /(?:jdbc:oracle:\w{1,8}:|\b(?:sqlplus|expdp|impdp|rman target) (?:-\w+ )?)\w{1,60}\/(?<secret>\S{1,100}(?=@)|[^\s@]{1,100})/,
  /(?<![^\s])(?:[a-z\d*][\w.-]{0,100}):(?:[56]\d{3}|\*):[\w*-]{1,63}:[A-Za-z_*][\w.@-]{0,62}:(?<secret>\S+)/,
].map((pattern) => patternRule(pattern, "password", "secret"));

/** Whoever has one of these addresses can post to it. */
const WEBHOOKS =
  /(?:discord(?:app)?\.com\/api\/webhooks\/\d+|\.webhook\.office\.com\/webhookb2\/[\w@-]{1,80}\/IncomingWebhook|hooks\.zapier\.com\/hooks\/catch\/\d+|hc-ping\.com|\.infura\.io\/v3|\.alchemy\.com\/v2|\/(?:web)?hooks?|\/(?:reset|reset[_-]password|password[_-]reset|invite|setup|login|verify|confirm|activate|claim|magic[_-]?link|tokens?|keys?))\/(?<secret>[\w-]{16,}(?:\/[\w-]{16,})*)/;
const findWebhooks = patternRule(WEBHOOKS, "secret", "secret");

export const URL_RULES: readonly Rule[] = [
  findUserInfo,
  (text) =>
    BARE.flatMap((rule) => [...rule(text)]).filter(({ start, end }) =>
      isSecretValue("password", "literal", text.slice(start, end)),
    ),
  (text) =>
    [...findWebhooks(text)].filter(({ start, end }) => looksRandom(text.slice(start, end), 16)),
];
