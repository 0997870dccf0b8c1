import { awaited } from "../code.js";
import { theme as colors, someText } from "../values.js";
import { defineInput, oneWord } from "../verb.js";

export const theme = defineInput({
  help: "Switches the theme: dark, light, paper, or the path of a Ghostty theme file.",
  value: colors.to((theme) => ({ type: "setTheme", theme })),
  code: ({ theme }) => awaited("session.setTheme", [theme]),
  call: oneWord("theme", someText),
});
