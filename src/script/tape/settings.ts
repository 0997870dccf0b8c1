import { Color, didYouMean, isRecord, quote, type ThemeColors } from "../../model/index.js";
import { isThemeName, resolveTheme } from "../../theme/index.js";
import { expression, milliseconds, refuse, type Word } from "./words.js";

/** As a tape has them when it sets nothing. Lengths are in pixels. */
export const defaultSettings = () => ({
  shell: "bash" as "bash" | "zsh" | "fish",
  width: 1200,
  height: 600,
  padding: 60,
  margin: 0,
  fontSize: 22,
  letterSpacing: 1,
  lineHeight: 1,
  font: undefined as string | undefined,
  window: false,
  theme: undefined as ThemeColors | undefined,
  typingSpeed: 50,
  playbackSpeed: 1,
  waitTimeout: 15_000,
  waitPattern: />$/,
});

export type Settings = ReturnType<typeof defaultSettings>;

/** Gives what changes, or why nothing does. */
type Setter = (value: Word) => Partial<Settings> | string;

function number(word: Word, least = 0): number {
  const value = /^(\d+\.?\d*|\.\d+)(px)?$/.test(word.text) ? Number.parseFloat(word.text) : -1;
  return value >= least ? value : refuse(word, `give a number of ${least} or more`);
}

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

function themeOf(word: Word): ThemeColors {
  try {
    const given: unknown = JSON.parse(word.text);
    const colors = Object.entries(isRecord(given) ? given : {}).map(
      ([name, value]) => [name.toLowerCase().replace("purple", "magenta"), value] as const,
    );
    const color = (name: string): string | undefined => {
      const value = colors.find(([known]) => known === name)?.[1];
      return value === undefined ? undefined : Color.parse(value as string).hex;
    };
    const names = [...HUES, ...HUES.map((hue) => `bright${hue}`)];
    const entries = names.map((name, index) => [index, color(name)]);
    return {
      foreground: color("foreground"),
      background: color("background"),
      cursor: color("cursor") ?? color("cursorcolor"),
      palette: Object.fromEntries(entries.filter(([, value]) => value)),
    };
  } catch (error) {
    return refuse(word, `this theme cannot be read: ${(error as Error).message}`);
  }
}

const NO_SUCH_FRAME = "pictures have one kind of window, and no margin";

const SETTERS: Record<string, Setter> = {
  Shell: ({ text }) =>
    text === "bash" || text === "zsh" || text === "fish"
      ? { shell: text }
      : "the shells are bash, zsh and fish, so bash is used",
  Width: (word) => ({ width: number(word, 1) }),
  Height: (word) => ({ height: number(word, 1) }),
  Padding: (word) => ({ padding: number(word) }),
  Margin: (word) => ({ margin: number(word) }),
  FontSize: (word) => ({ fontSize: number(word, 1) }),
  FontFamily: ({ text }) => ({ font: text }),
  LetterSpacing: (word) => ({ letterSpacing: number(word) }),
  LineHeight: (word) => ({ lineHeight: number(word, 0.1) }),
  WindowBar: ({ text }) => ({ window: text !== "" }),
  Theme(word) {
    if (word.text.startsWith("{")) return { theme: themeOf(word) };
    if (isThemeName(word.text)) return { theme: resolveTheme(word.text) };
    return "VHS's named themes are not included, so give its colours as JSON";
  },
  TypingSpeed: (word) => ({ typingSpeed: milliseconds(word) }),
  PlaybackSpeed: (word) => ({ playbackSpeed: number(word, 0.01) }),
  WaitTimeout: (word) => ({ waitTimeout: milliseconds(word) }),
  WaitPattern: (word) => ({ waitPattern: expression(word) }),
  CursorBlink: ({ text }) => (text === "false" ? {} : "the cursor does not blink in a picture"),
  Framerate: () => "a picture has a frame for each change",
  LoopOffset: () => "an animation starts at its beginning",
  MarginFill: () => NO_SUCH_FRAME,
  BorderRadius: () => NO_SUCH_FRAME,
  WindowBarSize: () => NO_SUCH_FRAME,
};

/** These decide how much text fits, and a picture is drawn with lengths of its own. */
const SIZE_ONLY = ["Padding", "Margin", "LetterSpacing", "LineHeight"];

/** Applies `Set name value`. Gives a warning for a setting that cannot be honoured. */
export function applySetting(settings: Settings, name: Word, value: Word): string | undefined {
  const setter = Object.hasOwn(SETTERS, name.text) ? SETTERS[name.text] : undefined;
  const hint = didYouMean(name.text, Object.keys(SETTERS));
  if (!setter) return refuse(name, `there is no setting ${quote(name.text)}.${hint}`);
  const changes = setter(value);
  if (typeof changes === "string") return `Set ${name.text} is not honoured: ${changes}`;
  Object.assign(settings, changes);
  if (SIZE_ONLY.includes(name.text))
    return `Set ${name.text} changes the number of rows and columns, and is not drawn`;
}

/** The cells that fit, in a font of the usual shape for code. */
export function sizeOf(settings: Settings): { columns: number; rows: number; cellHeight: number } {
  const { width, height, padding, margin, fontSize, letterSpacing, lineHeight } = settings;
  const border = 2 * (padding + margin);
  const cellHeight = 1.2 * fontSize * lineHeight;
  const columns = Math.floor((width - border) / (0.6 * fontSize + letterSpacing));
  return { columns, rows: Math.floor((height - border) / cellHeight), cellHeight };
}
