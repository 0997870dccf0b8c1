// Writes schema/ from the grammar. A test fails when it is stale.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { script } from "../src/script/parse-script.js";

const head = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "ghostspec record script",
};
writeFileSync("schema/script.json", JSON.stringify({ ...head, ...script.schema }));
execFileSync("npx", ["biome", "format", "--write", "schema"]);
