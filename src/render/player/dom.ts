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

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  up: "M8 4l6 6-1.4 1.4L8 6.8l-4.6 4.6L2 10z",
  down: "M8 12l6-6-1.4-1.4L8 9.2 3.4 4.6 2 6z",
};

export function showIcon(
  button: HTMLButtonElement,
  icon: keyof typeof ICONS,
  label: string,
  key: string,
): void {
  if (button.getAttribute("aria-label") === label) return;
  button.setAttribute("aria-label", label);
  button.title = `${label} (${key})`;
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
  key: string,
  onClick: () => void,
): HTMLButtonElement {
  const made = button("", onClick, { class: "icon" });
  showIcon(made, icon, label, key);
  return made;
}
