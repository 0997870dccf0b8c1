import { unlessThrown } from "../../files/unless.js";

const CLICKABLE = ["http:", "https:", "mailto:"];

/** The address to link to, or `null` for one that could run code or open a local file. */
export function clickableLink(link: string | undefined): string | null {
  const url = link && unlessThrown(() => new URL(link));
  return url && CLICKABLE.includes(url.protocol) ? url.href : null;
}
