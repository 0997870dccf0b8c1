import { print, write } from "../output.js";

interface Item {
  value: unknown;
  text(): string;
}

/** One part of `dump`'s output. A list is printed as it is found, so it is never all in memory. */
export type Section = { key: string } & (Item | { items: Iterable<Item> });

export function listSection<Value>(
  key: string,
  values: Iterable<Value>,
  format: (value: Value) => string,
  toJson = (value: Value): unknown => value,
): Section {
  function* items(): Generator<Item> {
    for (const value of values) yield { value: toJson(value), text: () => format(value) };
  }
  return { key, items: items() };
}

export async function printText(sections: Section[]): Promise<void> {
  let gap = "";
  for (const section of sections) {
    let printed = false;
    for (const item of "items" in section ? section.items : [section]) {
      await print((printed ? "" : gap) + item.text());
      printed = true;
    }
    if (printed) gap = "\n";
  }
}

/** JSON leaves the C1 controls as they are, and a terminal may obey them. */
function json(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\x9f]/g, (control) => {
    return `\\u00${control.charCodeAt(0).toString(16)}`;
  });
}

export async function printJson(sections: Section[]): Promise<void> {
  for (const [index, section] of sections.entries()) {
    await write(`${index === 0 ? "{" : ","}${json(section.key)}:`);
    if (!("items" in section)) {
      await write(json(section.value));
      continue;
    }
    let count = 0;
    for (const { value } of section.items) await write((count++ === 0 ? "[" : ",") + json(value));
    await write(count === 0 ? "[]" : "]");
  }
  await print("}");
}
