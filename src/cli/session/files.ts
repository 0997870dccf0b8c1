// The files of a session are written by its client, so a slow picture holds up no other session.
import { extname } from "node:path";
import { quote } from "../../model/index.js";
import type { Request } from "../../remote/calls.js";
import type { Reply } from "../../remote/reply.js";
import { UsageError } from "../errors.js";
import { EXPORT_FORMATS } from "../export/formats.js";
import { writeOutputFile } from "../output-file.js";
import { progress } from "../progress.js";

function kindOf(path: string): string {
  if (/\.ya?ml$/i.test(path)) return "yaml";
  if (/\.m?ts$/i.test(path)) return "typescript";
  const others = ["dump", ...Object.keys(EXPORT_FORMATS)].map((name) => `.${name}`);
  if (others.includes(extname(path).toLowerCase())) return "dump";
  throw new UsageError(
    `${quote(path)} must end in one of .spec.yml, .test.ts, ${others.join(", ")}`,
  );
}

export async function saveSession(
  call: Request,
  ask: (call: Request) => Promise<Reply>,
): Promise<Reply> {
  const path = String(call.path);
  const as = kindOf(path);
  const { content, warnings = [], ...reply } = await ask({ ...call, as });
  if (content === undefined) return reply;
  const format = EXPORT_FORMATS[extname(path).slice(1).toLowerCase()];
  const bytes = Buffer.from(content, as === "dump" ? "base64" : "utf8");
  if (format) {
    const { Recording } = await import("../../recording/index.js");
    const context = {
      onProgress: progress(`saving ${path}`),
      onWarning: (warning: string) => void warnings.push(warning),
    };
    await writeOutputFile(
      path,
      await format.render(await Recording.fromBytes(bytes, path), {}, context),
    );
  } else await writeOutputFile(path, bytes);
  return { ...reply, saved: path, ...(warnings.length > 0 && { warnings }) };
}

export async function savePicture(path: string, { snapshot, ...reply }: Reply): Promise<Reply> {
  if (!snapshot) return reply;
  const { renderPng } = await import("../../render/index.js");
  await writeOutputFile(path, await renderPng(snapshot));
  return { ...reply, saved: path };
}
