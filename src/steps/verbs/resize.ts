import { awaited } from "../code.js";
import { cols, rows, size } from "../values.js";
import { defineInput } from "../verb.js";

export const resize = defineInput({
  help: "Resizes the terminal, as in 100x30.",
  value: size.to((size) => ({ type: "resize", ...size })),
  code: ({ columns, rows }) => awaited("session.resize", [columns, rows]),
  call: {
    fields: { columns: cols, rows },
    words: "<columns> <rows>",
    step: ({ columns, rows }) => `${columns}x${rows}`,
  },
});
