// XML has no way to write these, not even as a character reference.
const NOT_IN_XML = /[\x00-\x1f\x7f-\x9f\ufffe\uffff\p{Surrogate}]/gu;

/** Safe as text and in a quoted attribute, in SVG and in HTML. */
export function escapeMarkup(text: string): string {
  return text
    .replace(NOT_IN_XML, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

type Attributes = Record<string, string | number | false | undefined>;

/** `content` is markup. Attributes are escaped, and left out when `false` or `undefined`. */
export function tag(name: string, attributes: Attributes, content = ""): string {
  let markup = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) markup += ` ${key}="${escapeMarkup(`${value}`)}"`;
  }
  return content === "" ? `${markup}/>` : `${markup}>${content}</${name}>`;
}

export const placed = (x: number, y: number, content: string, name?: string): string =>
  content && tag("g", { class: name, transform: `translate(${x} ${y})` }, content);
