import { Emulator, type EmulatorOptions } from "../emulator/index.js";
import type { Snapshot } from "../model/index.js";

/** What a fresh terminal shows after this output, with the cursor hidden unless it shows it. */
export function snapshotOf(output: string, options: EmulatorOptions = {}): Snapshot {
  const emulator = new Emulator({ columns: 20, rows: 4, ...options });
  emulator.write(`\x1b[?25l${output.replaceAll("\n", "\r\n")}`);
  const snapshot = emulator.snapshot();
  emulator.close();
  return snapshot;
}

export const sgr = (codes: string | number, text: string): string => `\x1b[${codes}m${text}\x1b[m`;
export const link = (url: string, text: string): string =>
  `\x1b]8;;${url}\x1b\\${text}\x1b]8;;\x1b\\`;

export const HOSTILE = `</script><img src=x onerror="document.title='run'">&amp;]]>`;
const LINKS = {
  web: 'https://example.test/?a=1&b="><x>',
  mail: "mailto:a@example.test",
  script: "javascript:alert(1)",
  spaced: " JaVaScRiPt:alert(1)",
  data: "data:text/html,x",
  file: "file:///etc/hosts",
  relative: "//example.test",
};

/** Markup in the text and the title, then a link of each kind. */
export function hostileSnapshot(): Snapshot {
  const links = Object.entries(LINKS).map(([name, url]) => link(url, name));
  return snapshotOf(`\x1b]2;</title>${HOSTILE}\x07${HOSTILE}\n${links.join(" ")}`, { columns: 70 });
}
