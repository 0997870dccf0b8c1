/** A physical key, as a member of GhosttyKey, and what a layout prints on it. */
export interface KeyCap {
  key: string;
  plain: string;
  shifted: string;
  altGraph: string;
}

const letters = (row: string): string[] => [...row];

/** The keys that type a character, row by row. They are named for what they type in the US. */
const KEYS = [
  ["BACKQUOTE", ...letters("1234567890").map((digit) => `DIGIT_${digit}`), "MINUS", "EQUAL"],
  [...letters("QWERTYUIOP"), "BRACKET_LEFT", "BRACKET_RIGHT", "BACKSLASH"],
  [...letters("ASDFGHJKL"), "SEMICOLON", "QUOTE"],
  [...letters("ZXCVBNM"), "COMMA", "PERIOD", "SLASH", "INTL_BACKSLASH"],
];

type Level = [string, string, string, string];

/**
 * The rows as they type alone, with Shift and with AltGr, under XKB's names. A blank stands for a
 * key that types nothing, or a dead key.
 */
const LEVELS = {
  us: [
    ["`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./"],
    ["~!@#$%^&*()_+", "QWERTYUIOP{}|", 'ASDFGHJKL:"', "ZXCVBNM<>?"],
  ],
  de: [
    [" 1234567890ß", "qwertzuiopü+#", "asdfghjklöä", "yxcvbnm,.-<"],
    ['°!"§$%&/()=?', "QWERTZUIOPÜ*'", "ASDFGHJKLÖÄ", "YXCVBNM;:_>"],
    ["  ²³   {[]}\\", "@ €        ~", "", "      µ   |"],
  ],
  fr: [
    ["²&é\"'(-è_çà)=", "azertyuiop $*", "qsdfghjklmù", "wxcvbn,;:!<"],
    [" 1234567890°+", "AZERTYUIOP £µ", "QSDFGHJKLM%", "WXCVBN?./§>"],
    ["  ~#{[|`\\^@]}", "  €        ¤", "", ""],
  ],
  ru: [
    ["ё1234567890-=", "йцукенгшщзхъ\\", "фывапролджэ", "ячсмитьбю."],
    ['Ё!"№;%:?*()_+', "ЙЦУКЕНГШЩЗХЪ/", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ,"],
  ],
} satisfies Record<string, [Level, Level, Level?]>;

export type LayoutName = keyof typeof LEVELS;
export const LAYOUT_NAMES = Object.keys(LEVELS) as LayoutName[];

const layouts = new Map<LayoutName, KeyCap[]>();

export function keyCapsOf(name: LayoutName): KeyCap[] {
  const caps =
    layouts.get(name) ??
    KEYS.flatMap((keys, row) =>
      keys.map((key, column) => {
        const at = (level: number): string => LEVELS[name][level]?.[row]?.[column]?.trim() ?? "";
        return { key, plain: at(0), shifted: at(1), altGraph: at(2) };
      }),
    ).filter(({ plain, shifted }) => plain || shifted);
  layouts.set(name, caps);
  return caps;
}
