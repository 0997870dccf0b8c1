import { readFileSync } from "node:fs";
import * as v from "valibot";
import { writeAtomically } from "./files.js";
import { messageOf } from "./report.js";

export const PIN_FILE = "wasm/pin.json";

const hex = (digits: number) =>
  v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hex digits`));

const NpmSource = v.strictObject({
  // Any other kind of npm specifier could move, or run a stranger's scripts.
  npm: v.pipe(
    v.string(),
    v.regex(/^(@[\w.-]+\/)?\w[\w.-]*@\d+\.\d+\.\d+[\w.+-]*$/, "must be name@exact.version"),
  ),
  file: v.pipe(v.string(), v.nonEmpty("must name a file in the package")),
});

const UrlSource = v.strictObject({
  url: v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/, "must be an http or https URL")),
});

const SourceSchema = v.lazy((source) =>
  typeof source === "object" && source !== null && "url" in source ? UrlSource : NpmSource,
);

const OriginSchema = v.strictObject({
  commit: hex(40),
  sources: v.pipe(v.array(SourceSchema), v.nonEmpty("must list a package or a URL")),
});

const PinSchema = v.strictObject({ ...OriginSchema.entries, sha256: hex(64) });

export type Source = v.InferOutput<typeof SourceSchema>;
export type Pin = v.InferOutput<typeof PinSchema>;

function parse<Schema extends v.GenericSchema>(schema: Schema, input: unknown) {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`${v.getDotPath(issue) ?? "top level"}: ${issue.message}`);
}

/** Checks all of a pin that is known before its binary is fetched. */
export function parseOrigin(input: unknown): Omit<Pin, "sha256"> {
  return parse(OriginSchema, input);
}

export function readPin(): Pin {
  try {
    return parse(PinSchema, JSON.parse(readFileSync(PIN_FILE, "utf8").replace(/^\uFEFF/, "")));
  } catch (cause) {
    throw new Error(`${PIN_FILE}: ${messageOf(cause)}`);
  }
}

export function writePin({ commit, sha256, sources }: Pin): void {
  writeAtomically(PIN_FILE, `${JSON.stringify({ commit, sha256, sources }, null, 2)}\n`);
}
