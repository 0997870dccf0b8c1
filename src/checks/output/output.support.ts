import { expect } from "vitest";
import { Session, type SessionOptions } from "../../index.js";

/** Output as text or bytes, or something that the user does. */
export type Part = string | Buffer | ((session: Session) => Promise<void>);

export const press =
  (key: string): Part =>
  (session) =>
    session.press(key);

async function problemsOf(
  options: SessionOptions,
  parts: Part[],
  cutsAfter: (index: number) => boolean,
) {
  const session = Session.open({ columns: 40, rows: 9, ...options });
  const { stdin, stdout } = session.terminal;
  stdin.setRawMode(true).resume();
  let index = 0;
  for (const part of parts) {
    if (typeof part === "function") {
      await part(session);
      continue;
    }
    const bytes = Buffer.from(part);
    for (let start = 0, end = 1; end <= bytes.length; end++) {
      if (!cutsAfter(index++) && end < bytes.length) continue;
      stdout.write(bytes.subarray(start, end));
      start = end;
    }
  }
  const problems = await session.problems();
  await session.close().catch(() => {});
  return problems;
}

/** The problems of this output, which must be the same whole, cut at any one byte, and at all. */
export async function judged(options: SessionOptions, ...parts: Part[]) {
  const verdict = async (cutsAfter: (index: number) => boolean) =>
    (await problemsOf(options, parts, cutsAfter)).map(({ screen, ...rest }) => ({
      ...rest,
      lines: screen.lines,
    }));
  const whole = await verdict(() => false);
  expect(await verdict(() => true)).toEqual(whole);
  const length = Buffer.concat(
    parts.flatMap((part) => (typeof part === "function" ? [] : Buffer.from(part))),
  ).length;
  // Every cut is also in the run above, so a long output is cut alone at a sample of its bytes.
  const stride = Math.ceil(length / 12);
  for (let cut = 0; cut < length; cut += stride)
    expect(await verdict((index) => index === cut), `cut after byte ${cut}`).toEqual(whole);
  return whole;
}
