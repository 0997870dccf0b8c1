import { gzipSync } from "node:zlib";
import { browserAsset, policyFor } from "../web/browser-assets.js";
import { CUT_SHORT_ID } from "./player-data.js";
import { RUN_DATA_ID, type RunPart, SHARDS_GLOBAL } from "./run-data.js";

export const shardScriptName = ({ index, count }: RunPart["shard"]): string =>
  `shard-${index}-of-${count}.js`;

/**
 * A page holds its own part, and loads the script of each other shard that lies beside it. A script
 * is the one kind of file that a page may read with no server.
 */
export function renderRunPage(part: RunPart): { page: string; script: string } {
  // As Base64, nothing that a terminal showed can be read as markup or as code.
  const data = gzipSync(JSON.stringify(part)).toString("base64");
  const { index, count } = part.shard;
  const others = Array.from({ length: count }, (_, at) => at + 1)
    .filter((other) => other !== index)
    .map((other) => `<script src="${shardScriptName({ index: other, count })}"></script>\n`);
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor("run", count > 1)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ghostspec test</title>
<link rel="icon" href="data:,">
</head>
<body>
<p class="notice" id="${CUT_SHORT_ID}" role="alert">This report cannot be shown: the file was cut short or is still loading, or JavaScript is off.</p>
<style>${browserAsset("run.css").text}</style>
<script type="application/gzip" id="${RUN_DATA_ID}">${data}</script>
${others.join("")}<script>${browserAsset("run.js").text}</script>
</body>
</html>
`;
  return { page, script: `(globalThis.${SHARDS_GLOBAL} ??= []).push("${data}");\n` };
}
