import { quote } from "../escape.js";
import { type LocatorData, type LocatorLink, type PatternData, patternFrom } from "./data.js";

const patternCode = (pattern: PatternData): string => quote(patternFrom(pattern));

function valueCode(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  if ("regexp" in value) return patternCode(value as PatternData);
  const members = Object.entries(value)
    .filter(([name, member]) => name !== "type" && member !== undefined)
    .map(([name, member]) => `${name}: ${valueCode(member)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

function linkCode(link: LocatorLink): string {
  switch (link.type) {
    case "text":
      return `getByText(${patternCode(link.text)})`;
    case "link":
      return `getByLink(${patternCode(link.url)})`;
    case "pane":
      return `pane(${link.title === undefined ? "" : patternCode(link.title)})`;
    case "region":
    case "filter":
      return `${link.type}(${valueCode(link)})`;
    case "nth":
      return link.index === 0 ? "first()" : link.index === -1 ? "last()" : `nth(${link.index})`;
    default:
      return `${link.type}()`;
  }
}

/** The calls that make a locator, as JavaScript that is also safe to print. */
export function locatorCode(links: LocatorData): string {
  return links.map(linkCode).join(".");
}
