type Attributes = Record<string, string>;
type Child = Node | string | false | undefined;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** Strings become text nodes. Nothing in the player is ever parsed as markup. */
export function html<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  return fill(document.createElement(name), attributes, children);
}

export function svg(name: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** Code and paths have few spaces, so a line may also end at their punctuation. */
export function breakable(text: string): Child[] {
  return text.split(/(?<=[/_]|\((?!\)))|(?<=\))(?=\.)/).flatMap((piece) => [piece, html("wbr")]);
}

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  up: "M8 4l6 6-1.4 1.4L8 6.8l-4.6 4.6L2 10z",
  down: "M8 12l6-6-1.4-1.4L8 9.2 3.4 4.6 2 6z",
  minus: "M2 7h12v2H2z",
  plus: "M7 2h2v5h5v2H9v5H7V9H2V7h5z",
  fit: "M1 2h5v2H3v3H1zM15 2v5h-2V4h-3V2zM1 14V9h2v3h3v2zM15 14h-5v-2h3V9h2z",
  link: "M7 4v2H4a2 2 0 000 4h3v2H4a4 4 0 010-8zM9 4h3a4 4 0 010 8H9v-2h3a2 2 0 000-4H9zM5 7h6v2H5z",
};

export function showIcon(
  button: HTMLButtonElement,
  icon: keyof typeof ICONS,
  label: string,
  key?: string,
): void {
  if (button.getAttribute("aria-label") === label) return;
  button.setAttribute("aria-label", label);
  button.title = key ? `${label} (${key})` : label;
  button.replaceChildren(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[icon] })));
}

export function button(text: string, onClick: () => void, attributes: Attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

export function iconButton(
  icon: keyof typeof ICONS,
  label: string,
  key: string | undefined,
  onClick: () => void,
): HTMLButtonElement {
  const made = button("", onClick, { class: "icon" });
  showIcon(made, icon, label, key);
  return made;
}
