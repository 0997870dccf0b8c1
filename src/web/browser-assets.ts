import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

type PageName = "player" | "run" | "live";
type AssetName = `${PageName}.${"js" | "css"}` | "viewer.js";

export interface Asset {
  text: string;
  /** What a content security policy needs, to allow this text inline and nothing else. */
  hash: string;
}

const assets = new Map<AssetName, Asset>();

/** A script or a style sheet that was built for a browser. */
export function browserAsset(name: AssetName): Asset {
  let asset = assets.get(name);
  if (!asset) {
    const text = readFileSync(new URL(`../../dist/player/${name}`, import.meta.url), "utf8");
    asset = { text, hash: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
    assets.set(name, asset);
  }
  return asset;
}

/** The policy of a page that has its own script and style, and makes no request. With `neighbours`, it may load scripts from where it lies. */
export function policyFor(page: PageName, neighbours = false): string {
  const beside = neighbours ? " 'self' file:" : "";
  const [script, style] = [browserAsset(`${page}.js`), browserAsset(`${page}.css`)];
  return (
    `default-src 'none'; script-src ${script.hash}${beside}; style-src ${style.hash}; ` +
    "img-src data:; base-uri 'none'; form-action 'none'"
  );
}
