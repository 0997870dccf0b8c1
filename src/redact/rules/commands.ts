import type { Find } from "../find.js";
import { readValue, whole } from "./read-value.js";
import { findOf, isSecretValue, type Tie } from "./values.js";

/** The rest of one command, over continued lines. */
const LATER = String.raw`(?= )(?:[^\n|;]|(?<=\\\r?)\n){0,400}?(?<=\s)`;
const WORD = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[^\s-]\S{0,80}) +`;
const USER = String.raw`["']?[^\s:"'[-][^\s:"']{0,100}`;

/** A program, and what leads from it to a password. The same flags mean other things elsewhere. */
const PLACES: [program: string, lead: string, tie?: Tie][] = [
  ["curl", `${LATER}(?:-[A-Za-z]{0,8}[uU] ?|--(?:proxy-)?user[ =])${USER}:`, "exact"],
  // An API's key is given as a user with no password.
  [
    "curl",
    String.raw`${LATER}(?:-[A-Za-z]{0,8}u ?|--user[ =])(?=["']?[\w-]{16,200}:["']?(?:\s|$))`,
    "loose",
  ],
  ["https?|xh|etcdctl|wget", `${LATER}(?:-a |--(?:auth|user)[ =])${USER}:`],
  // Digits around a colon are a container's ports.
  ["(?:mysql|mariadb)[a-z-]{0,10}|7z[az]?|rar|unrar", String.raw`${LATER}-p(?!\d+:\d)`],
  // A later -p is the port of the ssh that it runs.
  ["sshpass", " (?:-v )?-p ?"],
  [
    "login|auth|mongo[a-z]{0,7}|cqlsh|cypher-shell|useradd|usermod|influx|clickhouse-client",
    String.raw`${LATER}-p[ =](?!\d{1,5}(?:\s|$|:\d))`,
  ],
  ["(?:redis|valkey|keydb)-(?:cli|benchmark)", `${LATER}-a `],
  ["ldap[a-z]{3,7}", `${LATER}-w ?`],
  ["sqlcmd|bcp|isql|osql|tsql|ipmitool|mosquitto_[ps]ub|zip|unzip|ssh-keygen", `${LATER}-P ?`],
  ["ssh-keygen", `${LATER}-N `],
  ["openssl", `${LATER}(?:-[kK] |["']?pass:)`],
  ["security", `${LATER}-[wpP] `],
  ["snmp[a-z]{3,8}", `${LATER}-[cAX] `],
  ["smbclient|rpcclient|net", `${LATER}(?:-U ?|--user=)[^\\s%]{1,80}%`],
  ["lftp", `${LATER}-u [^\\s,]{1,80},`],
  ["xfreerdp|cmdkey", `${LATER}/p(?:ass)?:`],
  ["htpasswd", ` -[a-zA-Z]{0,4}(?:nB?b|bB?n)[a-zA-Z]{0,4} ${WORD}`],
  [
    "htpasswd",
    ` (?:-[a-mo-zA-Z] )?-[a-mo-zA-Z]{0,4}b[a-mo-zA-Z]{0,4} (?:-[a-zA-Z] )?${WORD}${WORD}`,
  ],
  ["rabbitmqctl", ` (?:add_user|change_password|authenticate_user) ${WORD}`],
  ["wpa_passphrase|net user", ` ${WORD}`],
  ["mc", ` alias set ${WORD}${WORD}${WORD}`],
  ["vault|bao", " (?:login|operator unseal|unwrap) (?!\\w+=)", "likely"],
  ["poetry", ` config http-basic\\.\\S+ ${WORD}`],
  ["composer", ` config (?:-g |--global |--auth )*http-basic\\.\\S+ ${WORD}`],
  [
    "bundler?",
    String.raw` config (?:set )?(?:--\w+ )?\S{1,80}\.[a-z]{2,6}\S{0,80} (?:[^\s:]{1,80}:)?`,
    "loose",
  ],
  ["etcdctl", `${LATER}user add ${USER}:`],
  ["net use", String.raw`${LATER}/user:\S{1,80} (?!/)`],
  ["connect to|CONNECT TO", String.raw` \S{1,80} (?:user|USER) \S{1,80} (?:using|USING) `],
  [
    "oathtool",
    String.raw`(?= (?:-|["']?[A-Za-z\d]{16}))${LATER}(?=["']?[A-Za-z\d]{16}|["'](?:[A-Za-z\d]{4} ){3})`,
  ],
  ["rootpw", " --plaintext "],
  ["influx", `${LATER}-t `],
  ["iwconfig", `${LATER}key (?:s:)?`, "loose"],
  ["echo|printf", String.raw` (?:-n )?(?=\S{6,200} ?\| ?base64(?! -[dD-]))`, "loose"],
  ["add-mask", "::"],
  ["SETUSER|setuser", `${LATER}>`],
  ["snmp-server", " community "],
  ["ConvertTo-SecureString", " (?:-String )?"],
  ["AUTH|auth", String.raw` (?<=> auth |> AUTH )(?:\S{1,60} (?=\S))?`],
  [
    "IDENTIFIED|identified",
    String.raw`(?: (?:WITH|with) \w+)? (?:BY|by) (?!PASSWORD|RANDOM)(?<=(?:BY|(?:user|grant) [^\n]{1,200}) )`,
  ],
  [
    "echo|printf",
    String.raw` (?:-n )?["']?[\w.-]{1,40}:(?=[^\n|]{1,200}\| ?(?:sudo )?(?:chpasswd|base64))`,
  ],
  [
    "echo|printf",
    String.raw` (?:-n?e? |['"]?%s['"]? )?(?=[^\n|]{1,2000}\|[^\n|]{0,200}(?:-stdin|sudo -S|--with-token|secret (?:create|set|put)|--passphrase-fd|cryptsetup|\b(?:smb)?passwd\b(?<!\/passwd)))`,
  ],
  [
    "echo|printf",
    String.raw` (?:-n |['"]?%s['"]? )?(?=[^\s=]{8,200} ?>>? ?\S{0,100}(?:pass|secret|token)(?!\S{0,100}\.log))`,
  ],
  // Any program that is given a user with -u is likely to take its password with -p.
  ["-[uU]|--user(?:name)?", String.raw`[ =]\S{1,80} -[pP] (?![\d:./]+(?:\s|$))`, "loose"],
];

const RULES = PLACES.map(([program, lead, tie = "literal"]) => ({
  pattern: new RegExp(`(?<![\\w-])(?:${program})${lead}`, "g"),
  tie,
}));
const ANY_PROGRAM = new RegExp(
  `(?<![\\w-])(?:${PLACES.map(([program]) => program).join("|")})[ =:]`,
);

/** Passwords that only their place in a command line tells. */
export function* findCommandPasswords(text: string): Iterable<Find> {
  if (!ANY_PROGRAM.test(text)) return;
  for (const { pattern, tie } of RULES) {
    let covered = 0;
    for (const { index, 0: lead } of text.matchAll(pattern)) {
      const at = index + lead.length;
      if (at < covered) continue;
      // A quote that opened before the user's name closes after the password.
      const quote = /(["'])[^\s"']+$/.exec(lead)?.[1];
      const inside =
        quote &&
        text
          .slice(at, at + 200)
          .split("\n", 1)[0]
          ?.split(quote, 1)[0];
      const value = quote ? { start: at, text: inside ?? "", quoted: true } : readValue(text, at);
      if (!value || (!value.quoted && /^--?[a-zA-Z][a-z-]*$|^[|<>[]\W*$/.test(value.text)))
        continue;
      const password = value.quoted ? value.text : value.text.replace(/;$/, "");
      if (
        /^(?:pass(?:w(?:or)?d)?|pwd|secret)$/.test(password) ||
        !isSecretValue("password", tie, password)
      )
        continue;
      const find = findOf(
        value.start,
        password === value.text ? whole(text, value) : password,
        "password",
      );
      covered = find.end;
      yield find;
    }
  }
}
