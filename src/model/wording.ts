export function abbreviate(text: string, length = 60): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** As in "1 match" and "2 matches". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** As in "row 3" and "rows 3–5". */
export function describeRange(noun: "row" | "column", first: number, last: number): string {
  return first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;
}
