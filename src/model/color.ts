import { wrongArgument } from "./arguments.js";

/** A 24-bit colour. Equal colours are deeply equal, so `toEqual` compares them. */
export class Color {
  readonly r: number;
  readonly g: number;
  readonly b: number;

  constructor(r: number, g: number, b: number) {
    for (const channel of [r, g, b]) {
      if (typeof channel !== "number") throw wrongArgument("A colour channel", "a number", channel);
      if (!Number.isInteger(channel) || channel < 0 || channel > 255) {
        throw new RangeError(`A colour channel is a whole number from 0 to 255, not ${channel}`);
      }
    }
    this.r = r;
    this.g = g;
    this.b = b;
  }

  /** Reads `#rrggbb` or `#rgb`. The `#` is optional. */
  static parse(text: string): Color {
    if (typeof text !== "string") throw wrongArgument("A colour", "#rrggbb or #rgb", text);
    const digits = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/i.exec(text)?.[1];
    if (digits === undefined) {
      throw new SyntaxError(`${JSON.stringify(text)} is not a colour: write #rrggbb or #rgb`);
    }
    const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
    return new Color(value >> 16, (value >> 8) & 255, value & 255);
  }

  /** `#rrggbb`, in lower case. */
  get hex(): string {
    return hexOf((this.r << 16) | (this.g << 8) | this.b);
  }

  toString(): string {
    return this.hex;
  }
}

export function hexOf(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

export const rgbOf = (hex: string): number => Number.parseInt(hex.slice(1), 16);
