import { HELP_LINE } from "../../../model/index.js";
import { extend } from "./question.js";
import { isFaint, type View } from "./view.js";

const NUMBER = /^(\d{1,3})[.)] +/;
const CHECKBOX = /^([◯◉○●◻◼☐☑⬡⬢]|\[[ xX]\]) /;
const RULE = /^[─━═\-=_*·.]{3,}(?: .* [─━═\-=_*]+)?$/;
const MORE = /^[↑↓] (?=\S)/;

export interface Item {
  label: string;
  description?: string;
  position: number;
  disabled: boolean;
  ticked?: boolean;
}

/** The highlighted row of a menu. */
export interface Pointer {
  position: number;
  indent: number;
  mark: string;
  /** The offset of the label in its line. */
  labelStart: number;
}

/** What a row is to the menu. `rest` is the wrapped remainder of the row above it. */
type Kind = "item" | "description" | "rest" | "separator" | "outside";

/** Reads the rows around a pointer as the items of its menu. */
export class MenuRows {
  readonly #view: View;
  readonly #pointer: Pointer;
  readonly #numbered: boolean;
  readonly #boxes: boolean;
  /** Inquirer cuts a long label at the edge of the screen. */
  readonly #breaksWords: boolean;

  constructor(view: View, pointer: Pointer) {
    this.#view = view;
    this.#pointer = pointer;
    const label = view.unboxed(pointer.position).slice(pointer.labelStart);
    this.#numbered = NUMBER.test(label);
    this.#boxes = CHECKBOX.test(label);
    const above = Array.from({ length: view.snapshot.rows }, (_, up) => pointer.position - up);
    this.#breaksWords =
      view.text(view.last).includes("⏎") || above.some((at) => view.text(at).startsWith("? "));
  }

  /** The items, and the position after the menu's last row. */
  read(): { items: Item[]; end: number } {
    const view = this.#view;
    let top = this.#pointer.position;
    for (let at = top - 1; at >= 0 && !this.#isFirst(top); at--) {
      const kind = this.#kindOf(at);
      if (kind === "outside") break;
      if (kind === "item") top = at;
    }
    const items: Item[] = [];
    let end = top;
    const dimmed = this.#dimRowsAreDescriptions(top);
    for (let at = top; at <= view.last; at++) {
      const kind = this.#kindOf(at);
      if (kind === "outside") break;
      const [item, text] = [items.at(-1), view.unboxed(at).trim()];
      if (text !== "") end = at + 1;
      if (kind === "separator") continue;
      if (kind === "item" && !(item && dimmed && this.#isNote(at))) items.push(this.#itemAt(at));
      else if (item && kind === "rest") {
        const cut = view.isCut(at) && !view.text(at).startsWith("  ");
        const more = cut ? view.text(at) : ` ${text}`;
        if (item.description) item.description += more;
        else item.label += more;
      } else if (item) item.description = extend(item.description, text);
    }
    return { items, end };
  }

  #isFirst(position: number): boolean {
    return this.#numbered && NUMBER.exec(this.#labelAt(position))?.[1] === "1";
  }

  #kindOf(position: number): Kind {
    const { position: pointed, indent: margin, labelStart } = this.#pointer;
    if (position === pointed) return "item";
    const line = this.#view.unboxed(position);
    const text = line.trimStart();
    const indent = line.length - text.length;
    if (text === "") return this.#numbered && this.#spansGap(position) ? "separator" : "outside";
    if (this.#isDisabled(position) || (indent === margin && this.#isScrollMark(text)))
      return "item";
    if (RULE.test(text)) return "separator";
    // A theme's pointer may be wider than the single space that the other rows get instead.
    const aligned = indent === labelStart || indent === margin + (this.#boxes ? 1 : 2);
    const broken = this.#view.line(position - 1).room <= 1 && line === this.#view.text(position);
    if (broken && !aligned && indent <= 1 && !text.startsWith("? ")) return "rest";
    if (
      HELP_LINE.test(text) &&
      (!aligned ||
        this.#isDim(position) ||
        (position === this.#view.last && /^[(↑]|^(?:press|use) /i.test(text)))
    ) {
      return "outside";
    }
    if (this.#numbered && indent > margin && NUMBER.test(text) && indent <= labelStart + 1)
      return "item";
    if (indent >= labelStart && (this.#numbered || !aligned)) return "description";
    if (aligned && this.#isWrappedWord(position)) return "rest";
    if (aligned && this.#isHeading(position)) return "outside";
    if (aligned && !this.#numbered)
      return !this.#boxes || CHECKBOX.test(text) ? "item" : "separator";
    // Inquirer indents a separator's own text by one.
    return indent === 1 && margin === 0 ? "separator" : "outside";
  }

  /** Ink wraps a label between words, and lines the rest of it up with the labels. */
  #isWrappedWord(position: number): boolean {
    const view = this.#view;
    const word = /^\s*(\p{Ll}\S*)/u.exec(view.unboxed(position))?.[1];
    return !!word && !this.#breaksWords && view.freeCells(position - 1) <= word.length;
  }

  /** A question indented like the items, and with nothing of the menu above it. */
  #isHeading(position: number): boolean {
    const above = this.#view.unboxed(position - 1);
    return (
      position < this.#pointer.position &&
      /[?:]$/.test(this.#view.unboxed(position)) &&
      !above.startsWith(" ") &&
      !/^\? |[?:]$/.test(above)
    );
  }

  #isScrollMark(text: string): boolean {
    return MORE.test(text) && !/\b(?:navigate|move|select)\b/i.test(text);
  }

  #spansGap(position: number): boolean {
    return position < this.#pointer.position || NUMBER.test(this.#labelAt(position + 1));
  }

  #isDisabled(position: number): boolean {
    const line = this.#view.unboxed(position);
    if (position === this.#pointer.position)
      return /\(disabled\)$/i.test(line) || this.#isDim(position);
    return this.#pointer.indent === 0 && /^ ?- \S/.test(line);
  }

  #isDim(position: number): boolean {
    const line = this.#view.unboxed(position);
    return isFaint(this.#view.styleAt(position, line.length - this.#labelAt(position).length));
  }

  #isNote(position: number): boolean {
    return (
      this.#kindOf(position) === "item" && this.#isDim(position) && !this.#isDisabled(position)
    );
  }

  /** True when the row under the pointer's is dim, while another item is not. */
  #dimRowsAreDescriptions(top: number): boolean {
    const { position } = this.#pointer;
    if (this.#numbered || !this.#isNote(position + 1)) return false;
    for (let at = top; this.#kindOf(at) !== "outside"; at++) {
      if (at !== position && this.#kindOf(at) === "item" && !this.#isDim(at)) return true;
    }
    return false;
  }

  #labelAt(position: number): string {
    const line = this.#view.unboxed(position);
    if (position === this.#pointer.position) return line.slice(this.#pointer.labelStart);
    return line.trimStart().replace(MORE, "");
  }

  #itemAt(position: number): Item {
    const disabled = this.#isDisabled(position);
    let label = this.#labelAt(position);
    if (disabled) label = label.replace(/^- /, "");
    if (this.#numbered) label = label.replace(NUMBER, "");
    const box = this.#boxes ? CHECKBOX.exec(label)?.[1] : undefined;
    if (box) label = label.slice(box.length + 1);
    // Some menus describe an item in a second column.
    const [name = "", ...rest] = label.trim().split(/ {2,}/);
    const ticked = this.#boxes ? /[◉●◼☑⬢xX]/.test(box ?? "") : undefined;
    return { label: name, description: rest.join(" "), position, disabled, ticked };
  }
}
