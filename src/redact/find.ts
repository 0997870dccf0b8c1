/** A stretch of text that must not be shown. */
export interface Find {
  start: number;
  end: number;
  /** Goes into the marker, so it never comes from the text. */
  reason: string;
  /**
   * A `secret` is masked wherever a piece of it shows, and a `token` also takes in the characters
   * that follow such a piece. A `path` is masked only whole, and a `word` only in its place,
   * since those are made of common words.
   */
  kind: "token" | "secret" | "path" | "word";
}

export type Rule = (text: string) => Iterable<Find>;

/** Finds each match of a global pattern, or its group named `secret` if it has one. */
export function patternRule(pattern: RegExp, reason: string, kind: Find["kind"]): Rule {
  const indexed = new RegExp(pattern, `${pattern.flags.replace(/[dgy]/g, "")}dg`);
  return (text) => {
    const finds: Find[] = [];
    for (let match = indexed.exec(text); match; match = indexed.exec(text)) {
      const [start, end] = match.indices?.groups?.secret ?? match.indices?.[0] ?? [0, 0];
      if (end > start) finds.push({ start, end, reason, kind });
      if (match[0] === "") indexed.lastIndex += (text.codePointAt(match.index) ?? 0) >> 16 ? 2 : 1;
    }
    return finds;
  };
}

/** Joins finds that overlap or touch. The longest gives its reason. */
export function mergeFinds(finds: readonly Find[]): Find[] {
  const merged: Find[] = [];
  for (const find of finds.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || find.start > last.end) merged.push({ ...find });
    else {
      if (find.end - find.start > last.end - last.start) last.reason = find.reason;
      last.end = Math.max(last.end, find.end);
    }
  }
  return merged;
}
