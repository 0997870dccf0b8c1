const CLICKABLE = ["http:", "https:", "mailto:"];

/** The address to link to, or `null` for one that could run code or open a local file. */
export function clickableLink(link: string | undefined): string | null {
  if (link === undefined) return null;
  try {
    const url = new URL(link);
    return CLICKABLE.includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}
