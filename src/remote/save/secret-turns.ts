import type { Turn } from "../../codegen/history.js";
import type { Secrets, TypedLine } from "../../secrets/index.js";

export interface TypedTurn extends Turn {
  /** The line that its input began or went on with. */
  line?: TypedLine;
}

function asPassword(turns: readonly TypedTurn[], value: string): Turn[] {
  const last = turns.at(-1) as Turn;
  const all = {
    ...last,
    checks: turns.flatMap(({ checks }) => checks),
    failed: turns.flatMap(({ failed }) => failed),
  };
  const typed = { ...all, input: { password: { value } } };
  if (!String(last.input?.type).endsWith("\n")) return [typed];
  const { after } = turns.at(-2) ?? last;
  return [
    { ...typed, after, reacted: undefined, checks: [], failed: [] },
    { ...all, input: { press: ["Enter"] } },
  ];
}

/** A masked field tells only once keys have gone to it, and no search finds a secret key by key. */
export function withPasswords(turns: readonly TypedTurn[], secrets: Secrets): Turn[] {
  const groups: TypedTurn[][] = [];
  for (const turn of turns) {
    const group = groups.at(-1);
    if (turn.line && turn.line === group?.[0]?.line) group.push(turn);
    else groups.push([turn]);
  }
  return groups.flatMap((group) => {
    const { line, input } = group[0] as TypedTurn;
    const typesOnly = group.every((turn) => turn.input?.press || turn.input?.type);
    if (!line || !input || !typesOnly || !secrets.conceals(line)) return group;
    if (group.length === 1 && !line.hidden) return group;
    // A key that opened the field is no part of the password.
    const start = secrets.search.find(line.text)[0]?.start ?? 0;
    const opens = start < group.length && group.slice(0, start).every((turn) => turn.input?.press);
    const skipped = opens ? start : 0;
    return [
      ...group.slice(0, skipped),
      ...asPassword(group.slice(skipped), line.text.slice(skipped)),
    ];
  });
}
