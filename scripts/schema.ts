// Writes schema/ from the grammar. A test fails when it is stale.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { script } from "../src/script/parse-script.js";
import { spec } from "../src/spec/parse-spec.js";
import { schemaFile } from "../src/steps/grammar.js";

writeFileSync("schema/script.json", schemaFile("ghostspec record script", script));
writeFileSync("schema/spec.json", schemaFile("ghostspec spec", spec));
execFileSync(process.execPath, [
  "node_modules/@biomejs/biome/bin/biome",
  "format",
  "--write",
  "schema",
]);
