import { homedir } from "node:os";
import { resolve } from "node:path";
import type { YamlValue } from "../files/yaml-value.js";
import { didYouMean, quote } from "../model/index.js";
import { LOOPBACK } from "../web/local-server.js";
import { DEFAULT_DUMPS, DEFAULT_SOCKET } from "./channel.js";
import { expanded } from "./variables.js";

const PROPERTIES = { dump: ["dir", "path"], socket: ["path"], web: ["port", "readOnly"] };

/** A channel as a config names it. Paths are absolute. */
export type ChannelEntry =
  | { name: "dump" | "socket"; path?: string; dir?: string }
  | { name: "web"; port?: number; readOnly?: boolean };

type Warn = (message: string) => void;

export function channelOf(item: YamlValue, directory: string, warn: Warn): ChannelEntry[] {
  const known = Object.keys(PROPERTIES);
  const named = item.isMap ? item.map("").get("name") : item;
  const name = expanded(named ?? item.fail('a channel needs a "name"')) as ChannelEntry["name"];
  if (!known.includes(name)) {
    const hint = didYouMean(name, known) || ` The channels are ${known.join(", ")}.`;
    warn(`${item.place}: there is no channel ${quote(name)}, so it is skipped.${hint}`);
    return [];
  }
  if (name === "web") return [webEntryOf(item, warn)];
  const fields = item.isMap ? item.map("", ["name", ...PROPERTIES[name]]) : undefined;
  const [dir, path] = ["dir", "path"].map((key) => {
    const value = fields?.get(key);
    return value && (expanded(value) || value.wrongType("a path")).replace(/^~(?=\/|$)/, homedir);
  });
  if (dir && path) item.fail('give either "dir" or "path", not both');
  if (name === "socket") return [{ name, path: resolve(directory, path ?? DEFAULT_SOCKET) }];
  return [
    path
      ? { name, path: resolve(directory, path) }
      : { name, dir: resolve(directory, dir ?? DEFAULT_DUMPS) },
  ];
}

/** A file written for haruna may give settings that we lack, so those are only warned of. */
function webEntryOf(item: YamlValue, warn: Warn): ChannelEntry {
  const entry: ChannelEntry = { name: "web" };
  for (const [key, value] of item.isMap ? item.map("") : []) {
    if (key === "name" || value.scalar === null) continue;
    if (key === "port") {
      const text = expanded(value);
      const valid = /^\d+$/.test(text) && Number(text) <= 65_535;
      entry.port = valid ? Number(text) : value.wrongType("a whole number from 0 to 65535");
    } else if (key === "readOnly") {
      const text = expanded(value).toLowerCase();
      if (text !== "true" && text !== "false") value.wrongType("true or false");
      entry.readOnly = text === "true";
    } else if (key === "host") {
      if ([LOOPBACK, "localhost"].includes(value.textAsTyped())) continue;
      warn(`${value.place}: the web channel listens on ${LOOPBACK} only, so "host" is ignored.`);
    } else {
      // Skipping a misspelt `readOnly` would leave the page able to answer.
      const hint = didYouMean(key, PROPERTIES.web);
      if (hint) value.fail(`the web channel has no setting ${quote(key)}.${hint}`);
      warn(`${value.place}: the web channel has no setting ${quote(key)}, so it is ignored.`);
    }
  }
  return entry;
}
