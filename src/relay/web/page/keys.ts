import { button, html } from "../../../player/dom.js";
import type { Keystroke } from "../protocol.js";

const NAMED =
  /^(?:Arrow)?(Up|Down|Left|Right|Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|PageUp|PageDown|F\d+)$/;
const BUTTONS = {
  Escape: "Esc",
  Tab: "Tab",
  Left: "←",
  Up: "↑",
  Down: "↓",
  Right: "→",
  Enter: "⏎",
  "Ctrl+C": "^C",
};

type Press = (key: Keystroke) => void;

/** Copying, pasting and the browser's own shortcuts. */
function isBrowsers({ key, metaKey, ctrlKey, shiftKey }: KeyboardEvent): boolean {
  if (metaKey || (shiftKey && (key === "Insert" || (ctrlKey && key.length === 1)))) return true;
  return ctrlKey && (key === "v" || (key === "c" && getSelection()?.isCollapsed === false));
}

function keystrokeOf(event: KeyboardEvent): Keystroke | null {
  const { key, ctrlKey, altKey, shiftKey } = event;
  const named = NAMED.exec(key)?.[1];
  if (isBrowsers(event) || (!named && [...key].length !== 1)) return null;
  // AltGr and a Mac's Option key make characters of their own.
  const isText = !(ctrlKey || altKey) || event.getModifierState("AltGraph") || key > "~";
  if (!named && isText) return { text: key };
  const held = [ctrlKey && "Ctrl", altKey && "Alt", named && shiftKey && "Shift"];
  return { key: [...held.filter(Boolean), named ?? (key === " " ? "Space" : key)].join("+") };
}

/** Gives the program what is typed or pasted while `screen` has the focus. Shift+Escape leaves it. */
export function takeKeys(screen: HTMLElement, press: Press, leave: () => void): void {
  const onKey = (event: KeyboardEvent): void => {
    const keystroke = keystrokeOf(event);
    if (event.target !== screen || !keystroke) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keyup") return;
    if (event.key === "Escape" && event.shiftKey) leave();
    else press(keystroke);
  };
  // On the way down, so that the inspector does not take the arrow keys.
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("keyup", onKey, { capture: true });
  addEventListener("paste", ({ clipboardData }) => {
    const paste = clipboardData?.getData("text/plain");
    if (paste && document.activeElement === screen) press({ paste });
  });
}

/** The keys that a phone's keyboard lacks. */
export function keyButtons(press: Press): HTMLElement {
  const buttons = Object.entries(BUTTONS).map(([name, face]) =>
    button(face, () => press({ key: name.replace("+C", "+c") }), {
      "aria-label": name,
      title: name,
    }),
  );
  const group = html("div", { class: "keys", role: "group", "aria-label": "Keys" }, ...buttons);
  // The field keeps the focus, and so the phone's keyboard stays open.
  group.addEventListener("mousedown", (event) => event.preventDefault());
  return group;
}
